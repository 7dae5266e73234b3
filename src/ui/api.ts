import { RummageError } from '../bytes/errors';
import { Connection } from '../library/threads/protocol';
import type { API } from '../workers/calls';
import { startThread } from '../workers/web-threads';
import workspaceScript from '../workers/workspace.worker?worker&url';
import { clientOf } from '../workspace/service';

let crashListener: ((cause: string) => void) | undefined;

export function onWorkerCrash(listener: (cause: string) => void): void {
  crashListener = listener;
}

function connect(): Connection {
  const thread = startThread(workspaceScript);
  thread.onCrash((cause) => crashListener?.(cause));
  return new Connection(thread);
}

// Started with the page, so that it is ready by the time something is dropped.
let connection = connect();

/** The workspace, which lives in a worker. One that has died is replaced by the next call. */
export const api = clientOf<typeof API>((request, options) => {
  if (connection.isClosed) connection = connect();
  return connection.invoke(request, options);
});

/** An idle worker keeps its garbage for half a minute or more, so once nothing is open, a fresh one takes its place. */
export async function restartIdleWorker(hasJobs: () => boolean): Promise<void> {
  // This ends after the last edits have been stored.
  await api.kept.store({ again: false });
  const { stacks } = await api.stacks.view(null);
  if (stacks.length > 0 || !connection.isIdle || hasJobs()) return;
  connection.close(new RummageError('cancelled', 'Cancelled'));
  connection = connect();
}
