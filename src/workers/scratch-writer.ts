import type { Bytes } from '../bytes/arrays';
import { free } from '../bytes/free';
import type { Call } from '../workspace/service';

/** The part of `FileSystemSyncAccessHandle` that is used here. Only workers have it. */
interface SyncAccess {
  write(bytes: Bytes, where: { at: number }): number;
  close(): void;
}

/** The one file that this worker writes. */
export interface Scratch {
  access?: SyncAccess;
}

export async function open(path: [folder: string, name: string], _call: Call, scratch: Scratch): Promise<void> {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(path[0]);
  const handle = await folder.getFileHandle(path[1]);
  scratch.access = await (
    handle as unknown as { createSyncAccessHandle(): Promise<SyncAccess> }
  ).createSyncAccessHandle();
}

/** Gives the browser's error as a value, so that its name reaches the page. */
export async function write(
  { content, offset }: { content: Bytes | Blob; offset: number },
  _call: Call,
  { access }: Scratch,
): Promise<DOMException | undefined> {
  const bytes = content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content;
  try {
    const isWhole = access?.write(bytes, { at: offset }) === bytes.length;
    return isWhole ? undefined : new DOMException('', 'QuotaExceededError');
  } catch (error) {
    if (error instanceof DOMException) return error;
    throw error;
  } finally {
    free(bytes);
  }
}

export function close(_input: null, _call: Call, { access }: Scratch): void {
  access?.close();
}
