import { unsupported } from '../bytes/errors';
import type { SourceSpec } from '../bytes/source';
import { type Job, UNWATCHED } from '../model/job';
import type { ExportTarget } from '../workspace/export/target';
import type { Save } from '../workspace/save/save';
import type { Input, Layer } from '../workspace/stack/layer';
import type { Workspace } from '../workspace/workspace';
import type { JobOptions } from './types/options';

/** An archive, or the files below a game's folder. `name` is what the user called it. */
export type FoundSource = { name: string; archive: Input } | { name: string; folder: Input[] };

/** What the library needs of a file system. */
export interface Disk {
  /** What lies at each path. The later parts of a split archive are joined to the first, and left out. */
  find(paths: readonly string[]): Map<string, FoundSource>;
  exists(path: string): boolean;
  sourceOf(path: string): SourceSpec;
  folderTarget(root: string, overwrite: boolean): ExportTarget;
  /** Refuses a path that is an open archive, or that exists and may not be replaced. */
  checkOutput(path: string, overwrite: boolean): void;
  /** Returns the size of the file. */
  writeArchive(save: Save, path: string, options: JobOptions): Promise<number>;
}

/** A workspace with what its platform offers. Sessions share nothing. */
export interface Session {
  readonly workspace: Workspace;
  readonly disk?: Disk;
  /** Tells of another session's archives that jobs here read too, as a comparison does. */
  alsoReads?(layers: readonly Layer[]): void;
  close(): void;
}

export function diskOf({ disk }: Session): Disk {
  if (!disk) throw unsupported('a path works only in Node. Use a File, a Blob or a stream here');
  return disk;
}

export const jobOf = ({ signal = UNWATCHED.signal, onProgress }: JobOptions, step: string): Job => ({
  signal,
  progress: (done, total) => onProgress?.(done, total, step),
});
