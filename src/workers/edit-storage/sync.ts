import { toFailure } from '../../bytes/errors';
import { blobSource } from '../../bytes/source';
import { plural } from '../../model/wording';
import { Queue } from '../../workspace/queue';
import type { Layer } from '../../workspace/stack/layer';
import type { Workspace } from '../../workspace/workspace';
import { digestOf } from './identity';
import type { Edits } from './pages';
import { SetWriter } from './set-writer';

/** What one workspace is writing to the browser's storage. */
class Writing {
  readonly writers = new Map<Layer, SetWriter>();
  readonly queue = new Queue();
}

const writersOf = (workspace: Workspace): Map<Layer, SetWriter> => workspace.stateOf(Writing).writers;

export function setWriterOf(layer: Layer, workspace: Workspace): SetWriter {
  const writer = writersOf(workspace).get(layer) ?? new SetWriter(layer, workspace.host);
  writersOf(workspace).set(layer, writer);
  return writer;
}

export const isWrittenHere = (id: string, workspace: Workspace): boolean =>
  [...writersOf(workspace).values()].some((writer) => writer.id === id);

/** Runs work on storage after all that was asked for earlier. */
export const inOrder = <T>(workspace: Workspace, work: () => Promise<T>): Promise<T> =>
  workspace.stateOf(Writing).queue.run(work);

/** Says that some edits of a layer could not be stored, so that a reload would lose them. */
export interface StorageFailure {
  layer: number;
  message: string;
}

const causeOf = (error: unknown): string =>
  error instanceof DOMException && error.name === 'QuotaExceededError' ? 'it is full' : toFailure(error).message;

/** Returns a failure and does not throw it, so that the edits of the other archives are still stored. */
export async function writeEdits(layer: Layer, writer: SetWriter): Promise<StorageFailure | undefined> {
  const unkept = (what: string, error: unknown): StorageFailure => ({
    layer: layer.id,
    message: `${what} could not be kept in the browser's storage: ${causeOf(error)}`,
  });
  try {
    const refused = await writer.write();
    if (refused.size === 0) return undefined;
    const [first] = refused.values();
    return unkept(`Edits to ${plural(refused.size, 'entry', 'entries')} of ${layer.name}`, writer.refusals.get(first));
  } catch (error) {
    return unkept(`The latest edits to ${layer.name}`, error);
  }
}

/** Brings storage in line with the edits of every archive, and lets go of those that have been closed. */
export function keepEdits(workspace: Workspace): Promise<StorageFailure[]> {
  for (const layer of workspace.layers) if (layer.edits.count > 0) setWriterOf(layer, workspace);
  return inOrder(workspace, async () => {
    const writers = writersOf(workspace);
    const failures: StorageFailure[] = [];
    for (const [layer, writer] of writers) {
      const isClosed = !workspace.layers.includes(layer);
      const failure = await writeEdits(layer, writer);
      if (isClosed) {
        writer.close();
        writers.delete(layer);
      } else if (failure) failures.push(failure);
    }
    return failures;
  });
}

/** Has the next `keepEdits` try again what storage has refused. */
export function forgetRefusals(workspace: Workspace): void {
  for (const writer of writersOf(workspace).values()) writer.refusals = new WeakMap();
}

/** Edits that are in a file known to be on disk are left out of storage, until they change again. */
export async function markSaved(layer: Layer, saved: Edits, workspace: Workspace): Promise<void> {
  setWriterOf(layer, workspace).savedEdits = saved;
}

/** `file` is the archive with the edits `saved`. Later edits are offered for it too, since it may replace the original. */
export async function noteSavedFile(layer: Layer, saved: Edits, file: Blob, workspace: Workspace): Promise<void> {
  const digest = await digestOf(blobSource(file));
  setWriterOf(layer, workspace).addSave({ size: file.size, digest }, saved);
  await keepEdits(workspace);
}
