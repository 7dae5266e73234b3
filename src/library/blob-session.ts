import { BLOB_HOST } from '../workspace/host';
import { localPool } from '../workspace/tasks';
import { Workspace } from '../workspace/workspace';
import type { Session } from './session';

/** A session without a file system, which works on the thread that calls it. */
export const startBlobSession = (): Session => ({
  workspace: new Workspace(BLOB_HOST, localPool(BLOB_HOST)),
  close: () => {},
});
