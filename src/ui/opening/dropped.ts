import type { Input } from '../../workspace/stack/layer';
import type { JobOptions } from '../state/jobs';

export const pickedInputs = (files: FileList): Input[] =>
  Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, source: file }));

/** Must be called during the drop, after which the browser empties `transfer`. */
export function gatherDropped(transfer: DataTransfer): (options: JobOptions) => Promise<Input[]> {
  const dropped = [...transfer.items]
    .filter((item) => item.kind === 'file')
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  return async ({ signal }) => {
    const inputs: Input[][] = [];
    for (const { entry, file } of dropped) {
      if (entry?.isDirectory) inputs.push(await filesBelow(entry as FileSystemDirectoryEntry, signal));
      else if (file) inputs.push([{ path: file.name, source: file }]);
    }
    return inputs.flat();
  };
}

/** Each entry and each file is a call to the browser, so the next ones are asked for while the last are on their way. */
async function filesBelow(folder: FileSystemDirectoryEntry, signal: AbortSignal): Promise<Input[]> {
  const reader = folder.createReader();
  const parts: Promise<Input[]>[] = [];
  for (;;) {
    signal.throwIfAborted();
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return (await Promise.all(parts)).flat();
    for (const entry of entries) if (entry.isFile) parts.push(inputOf(entry as FileSystemFileEntry));
    for (const entry of entries.filter(({ isDirectory }) => isDirectory)) {
      const below = filesBelow(entry as FileSystemDirectoryEntry, signal);
      // It is awaited with the rest, unless this listing fails first.
      below.catch(() => {});
      parts.push(below);
    }
  }
}

/** Gives nothing for a broken link among a game's files, which must not spoil the whole drop. */
const inputOf = (entry: FileSystemFileEntry): Promise<Input[]> =>
  new Promise((resolve) =>
    entry.file(
      (source) => resolve([{ path: entry.fullPath.slice(1), source }]),
      () => resolve([]),
    ),
  );
