import { RummageError } from '../../bytes/errors';
import type { Input } from '../../workspace/stack/layer';
import { openInputs } from '../opening/opening';
import { showFailure } from '../state/messages';

declare global {
  interface Window {
    launchQueue?: { setConsumer(consume: (launch: { files: FileSystemHandle[] }) => void): void };
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
  interface FileSystemHandle {
    requestPermission(): Promise<PermissionState>;
  }
}

export const hasHandles = isSecureContext && 'getAsFileSystemHandle' in DataTransferItem.prototype;

async function inputsOf(handle: FileSystemHandle, folder: string, signal: AbortSignal): Promise<Input[]> {
  const path = folder + handle.name;
  if (handle instanceof FileSystemFileHandle) return [{ path, source: await handle.getFile() }];
  signal.throwIfAborted();
  const children: FileSystemHandle[] = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values()) children.push(child);
  // A broken link among a game's files must not spoil the whole folder.
  const found = await Promise.all(children.map((child) => inputsOf(child, `${path}/`, signal).catch(() => [])));
  signal.throwIfAborted();
  return found.flat();
}

async function reach(handle: FileSystemHandle, signal: AbortSignal): Promise<Input[]> {
  try {
    await handle.requestPermission();
    return await inputsOf(handle, '', signal);
  } catch (error) {
    signal.throwIfAborted();
    const isGone = error instanceof DOMException && error.name === 'NotFoundError';
    const cause = isGone ? 'it has been moved or deleted' : 'the browser has no permission to read it';
    throw new RummageError('unreadable', `${handle.name}: ${cause}. Drop it here again, or choose it with Open`);
  }
}

/** The list of recent files is a convenience: nothing waits for it, and without storage there is none. */
function remember(handles: FileSystemHandle[]): void {
  import('./recent-storage').then(({ storeRecent: store }) => store(handles)).catch(() => {});
}

export function openHandles(handles: FileSystemHandle[]): Promise<void> {
  return openInputs(async ({ signal }) => {
    const inputs: Input[][] = [];
    for (const handle of handles) inputs.push(await reach(handle, signal));
    if (handles.some(({ kind }) => kind === 'directory') && navigator.userAgent.includes('Windows')) {
      showFailure(
        'In a folder from Recent, the browser hides .ini files such as DATA.INI, which sets the load order. To open the folder whole, drop it here again.',
      );
    }
    remember(handles);
    return inputs.flat();
  });
}

/** Must be called during the drop. Remembers the dropped files once `opening` is over. */
export async function rememberDropped(transfer: DataTransfer, opening: Promise<void>): Promise<void> {
  if (!hasHandles) return;
  // For the handle of a folder in Program Files, where Steam installs, Chromium raises a modal about system files.
  const files = Array.from(transfer.items).filter((item) => item.webkitGetAsEntry()?.isFile);
  const asked = files.map((item) => item.getAsFileSystemHandle?.().catch(() => null));
  await opening;
  const handles = (await Promise.all(asked)).filter((handle) => handle instanceof FileSystemHandle);
  if (handles.length > 0) remember(handles);
}

/** Opens the files that the desktop hands to the installed app. */
export function openLaunchedFiles(): void {
  window.launchQueue?.setConsumer(({ files }) => files.length > 0 && openHandles([...files]));
}
