import type { Bytes } from '../../bytes/arrays';
import { toFailure, unsupported } from '../../bytes/errors';
import { baseName, folderOf } from '../../model/paths';
import type { FolderStep } from '../../workspace/export/folder-target';
import { PathAllocator, safeFileName } from '../../workspace/export/safe-paths';
import { explainWriteError, fileSink, fill, type Sink } from './sink';

export const pickFolder = async (): Promise<FileSystemDirectoryHandle | undefined> =>
  window.showDirectoryPicker?.({ mode: 'readwrite' });

export async function freeNameIn(folder: FileSystemDirectoryHandle, wanted: string): Promise<string> {
  const names = new PathAllocator('browser-folder');
  for await (const existing of folder.keys()) names.claim(existing);
  return names.claim(wanted);
}

/** Each file takes several round trips in the browser, which overlap well. */
const WRITES_AT_ONCE = 8;

/** Carries out an export's steps in a folder. */
export class FolderWriter {
  private readonly folders = new Map<string, Promise<FileSystemDirectoryHandle>>();
  private readonly refusals = new Map<string, unknown>();
  private open?: Sink;

  private constructor(private readonly root: FileSystemDirectoryHandle) {}

  /** Asks for a folder. If it is not empty, the files go into a new one inside it, so that none is overwritten. */
  static async pick(name: string): Promise<FolderWriter | undefined> {
    const picked = await pickFolder();
    if (!picked) return undefined;
    if ((await picked.keys().next()).done) return new FolderWriter(picked);
    return new FolderWriter(
      await picked.getDirectoryHandle(await freeNameIn(picked, safeFileName(name)), { create: true }),
    );
  }

  get name(): string {
    return this.root.name;
  }

  async take(step: FolderStep): Promise<void> {
    try {
      if (step.step === 'files') await this.writeAll(step.files);
      else if (step.step === 'check') {
        if (this.refusals.has(step.path)) throw this.refusals.get(step.path);
      } else if (step.step === 'open') this.open = await this.create(step.path);
      else if (step.step === 'append') await this.open?.write(step.bytes);
      else await this.open?.[step.step]();
    } catch (error) {
      throw explainWriteError(this.name, error);
    }
  }

  /** A file that the browser refuses does not stop the others. The first refusal is thrown at the end. */
  private async writeAll(files: { path: string; bytes: Bytes }[]): Promise<void> {
    this.refusals.clear();
    const queue = files.values();
    const drain = async (): Promise<void> => {
      for (const { path, bytes } of queue) {
        try {
          await fill(path, await this.create(path), (write) => write(bytes));
        } catch (error) {
          if (toFailure(error).kind !== 'unsupported') throw error;
          this.refusals.set(path, error);
        }
      }
    };
    await Promise.all(Array.from({ length: WRITES_AT_ONCE }, drain));
    if (this.refusals.size > 0) throw this.refusals.values().next().value;
  }

  private async create(path: string): Promise<Sink> {
    try {
      const folder = await this.folder(folderOf(path));
      return await fileSink(await folder.getFileHandle(baseName(path), { create: true }), () =>
        folder.removeEntry(baseName(path)),
      );
    } catch (error) {
      // Which names are refused depends on the system: on Windows, .ini, .cfg, .dll and .manifest among others.
      if (error instanceof TypeError)
        throw unsupported('the browser does not allow this name in a folder. Export it in a ZIP');
      throw error;
    }
  }

  private async folder(path: string): Promise<FileSystemDirectoryHandle> {
    if (path === '') return this.root;
    const name = path.slice(0, -1);
    const folder =
      this.folders.get(path) ??
      this.folder(folderOf(name)).then((parent) => parent.getDirectoryHandle(baseName(name), { create: true }));
    this.folders.set(path, folder);
    return folder;
  }
}
