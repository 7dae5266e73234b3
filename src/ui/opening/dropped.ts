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
    const inputs: Input[] = [];
    for (const { entry, file } of dropped) {
      if (entry?.isDirectory) await walk(entry as FileSystemDirectoryEntry, inputs, signal);
      else if (file) inputs.push({ path: file.name, source: file });
    }
    return inputs;
  };
}

async function walk(folder: FileSystemDirectoryEntry, inputs: Input[], signal: AbortSignal): Promise<void> {
  const reader = folder.createReader();
  for (;;) {
    signal.throwIfAborted();
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return;
    const files = entries.filter((entry): entry is FileSystemFileEntry => entry.isFile);
    // A broken link among a game's files must not spoil the whole drop.
    const opened = await Promise.allSettled(
      files.map((entry) => new Promise<File>((resolve, reject) => entry.file(resolve, reject))),
    );
    opened.forEach((result, index) => {
      if (result.status === 'fulfilled') inputs.push({ path: files[index].fullPath.slice(1), source: result.value });
    });
    for (const entry of entries) if (entry.isDirectory) await walk(entry as FileSystemDirectoryEntry, inputs, signal);
  }
}
