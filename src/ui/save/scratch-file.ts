import { type FileSink, fileSink } from './sink';

const FOLDER = 'downloads';

const scratchFolder = async (): Promise<FileSystemDirectoryHandle> =>
  (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create: true });

export interface ScratchFile extends FileSink {
  /** After `close`. */
  read(): Promise<File>;
}

/** A file in the browser's private storage, for a download too large for memory. Some browsers have none. */
export async function createScratchFile(): Promise<ScratchFile | undefined> {
  try {
    const folder = await scratchFolder();
    const name = crypto.randomUUID();
    // Held until this page goes, so that no other tab takes the file for stale.
    await new Promise((held) => navigator.locks.request(name, () => new Promise(() => held(undefined))));
    const handle = await folder.getFileHandle(name, { create: true });
    return { ...(await fileSink(handle, () => folder.removeEntry(name))), read: () => handle.getFile() };
  } catch {
    return undefined;
  }
}

/** A page cannot tell when a download has ended, so the next visit clears up. */
export async function removeStaleDownloads(): Promise<void> {
  try {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER);
    for await (const name of folder.keys()) {
      await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock && folder.removeEntry(name));
    }
  } catch {
    // There is no such storage, or nothing has been put in it.
  }
}
