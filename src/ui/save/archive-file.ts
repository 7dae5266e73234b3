import { safeFileName } from '../../workspace/export/safe-paths';
import type { OutputChunk } from '../../workspace/save/save';
import { Gathering, startDownload } from './download';
import { freeNameIn } from './folder-writer';
import { explainWriteError } from './sink';

/**
 * A new archive on its way to the user. It is checked between `finish` and `deliver`.
 * The save picker is not used for this: it empties the picked file at once, even if that is the open original.
 */
export interface ArchiveFile {
  name: string;
  write(stretch: OutputChunk): Promise<void>;
  finish(): Promise<Blob>;
  deliver(written: Blob): void;
  discard(): Promise<void>;
}

export function archiveDownload(name: string): ArchiveFile {
  const gathering = new Gathering();
  const patches: Required<OutputChunk>[] = [];
  return {
    name,
    write: async ({ bytes, offset }) =>
      offset === undefined ? gathering.write(bytes) : void patches.push({ bytes, offset }),
    finish: () => gathering.finish(patches),
    deliver: (written) => startDownload(name, written, () => gathering.discard()),
    discard: () => gathering.discard(),
  };
}

/** Creates the file under a name that is still free in the folder. */
export async function archiveInFolder(folder: FileSystemDirectoryHandle, wanted: string): Promise<ArchiveFile> {
  try {
    const name = await freeNameIn(folder, safeFileName(wanted));
    const handle = await folder.getFileHandle(name, { create: true });
    const writable = await handle.createWritable();
    let size = 0;
    return {
      name,
      write({ bytes, offset }) {
        const position = offset ?? size;
        size = Math.max(size, position + bytes.length);
        return writable.write({ type: 'write', position, data: bytes });
      },
      finish: () => writable.close().then(() => handle.getFile()),
      deliver: () => {},
      async discard() {
        await Promise.allSettled([writable.abort()]);
        await Promise.allSettled([folder.removeEntry(name)]);
      },
    };
  } catch (error) {
    throw explainWriteError(wanted, error);
  }
}
