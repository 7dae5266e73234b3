import { baseName, folderOf } from '../../model/paths';
import { explainWriteError } from './sink';

async function handleAt(root: FileSystemDirectoryHandle, path: string, create: boolean): Promise<FileSystemFileHandle> {
  let folder = root;
  for (const name of folderOf(path).split('/').filter(Boolean))
    folder = await folder.getDirectoryHandle(name, { create });
  return folder.getFileHandle(baseName(path), { create });
}

/** The file that a folder has at a path, if any. */
export const fileAt = (root: FileSystemDirectoryHandle, path: string): Promise<File | undefined> =>
  handleAt(root, path, false).then(
    (handle) => handle.getFile(),
    () => undefined,
  );

/** The browser replaces an existing file only once the new one is whole. */
export async function writeAt(
  root: FileSystemDirectoryHandle,
  path: string,
  content: Blob,
  signal: AbortSignal,
): Promise<void> {
  try {
    await content.stream().pipeTo(await (await handleAt(root, path, true)).createWritable(), { signal });
  } catch (error) {
    throw explainWriteError(path, error);
  }
}
