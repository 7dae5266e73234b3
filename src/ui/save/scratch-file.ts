import type { Bytes } from '../../bytes/arrays';
import { RummageError } from '../../bytes/errors';
import { Connection } from '../../library/threads/protocol';
import type { ScratchService } from '../../workers/scratch.worker';
import scratchScript from '../../workers/scratch.worker?worker&url';
import { startThread } from '../../workers/web-threads';
import { clientOf, transferring } from '../../workspace/service';

const FOLDER = 'downloads';

const scratchFolder = async (): Promise<FileSystemDirectoryHandle> =>
  (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create: true });

export interface ScratchFile {
  /** Transfers the buffer, so the caller cannot use it afterwards. */
  write(content: Bytes | Blob, offset: number): Promise<void>;
  finish(): Promise<File>;
  discard(): Promise<void>;
}

/**
 * A file in the browser's private storage, for a download too large for memory. Some browsers have none.
 * A worker writes it: the page's own way to write keeps a copy of each chunk until garbage is next collected.
 */
export async function createScratchFile(): Promise<ScratchFile | undefined> {
  const worker = startThread(scratchScript);
  const connection = new Connection(worker);
  const { file } = clientOf<ScratchService>(connection.invoke);
  const letGo = (): Promise<void> =>
    file.close(null).finally(() => connection.close(new RummageError('cancelled', 'Cancelled')));
  try {
    const folder = await scratchFolder();
    const name = crypto.randomUUID();
    // Held until this page goes, so that no other tab takes the file for stale.
    await new Promise((held) => navigator.locks.request(name, () => new Promise(() => held(undefined))));
    const handle = await folder.getFileHandle(name, { create: true });
    await file.open([FOLDER, name]);
    return {
      async write(content, offset) {
        const refusal = await file.write(
          transferring({ content, offset }, content instanceof Blob ? [] : [content.buffer]),
        );
        if (refusal) throw refusal;
      },
      finish: () => letGo().then(() => handle.getFile()),
      async discard() {
        await Promise.allSettled([letGo()]);
        await Promise.allSettled([folder.removeEntry(name)]);
      },
    };
  } catch {
    worker.terminate();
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
