import { basename } from 'node:path';
import { formatNamedBy, probeArchive } from '../../archives';
import { UNWATCHED } from '../../model/job';
import { openFiles } from '../../workspace/open/open-files';
import { assetFormatOf, examine } from '../../workspace/open/open-layer';
import type { Stack } from '../../workspace/stack/stack';
import type { Workspace } from '../../workspace/workspace';
import { specOfFile } from './file-system';
import { isFolder } from './folder-inputs';

/** A stack of just that file, if `path` is a table and no archive. */
export async function openLoneTable(workspace: Workspace, path: string): Promise<Stack | undefined> {
  if (isFolder(path) || formatNamedBy(path)) return undefined;
  const input = { path: basename(path), source: specOfFile(path) };
  const candidate = await examine(input, workspace.host);
  if (!assetFormatOf(candidate)?.decoders.table || (await probeArchive(candidate))) return undefined;
  return (await openFiles(workspace, { inputs: [input] }, UNWATCHED)).stacks[0];
}
