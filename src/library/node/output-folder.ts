import { closeSync, lstatSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { concerning, invalid, type RummageError } from '../../bytes/errors';
import { folderOf } from '../../model/paths';
import type { WriteChunk } from '../../workspace/export/target';
import { codeOf, explainSystemError } from './file-system';
import { unfinishedPath } from './unfinished';

/** These would stop every other file too, so they end the job. */
const FATAL_CODES = ['ENOSPC', 'EDQUOT', 'EROFS', 'EIO'];

export interface OutputSettings {
  root: string;
  overwrite: boolean;
}

/** Writes files under one folder: never through a link, and never over a file unless told to. */
export class OutputFolder {
  private readonly madeFolders = new Set(['']);

  /** Joined once, since doing so for each file costs a tenth of writing a small one. */
  private readonly prefix: string;

  constructor(private readonly settings: OutputSettings) {
    this.prefix = join(settings.root, sep);
  }

  /**
   * `path` has been made safe. A file whose `produce` fails is removed, and what it would replace is kept.
   * A file gets its name only when it is whole, in case the command is interrupted.
   */
  async write(path: string, produce: (write: WriteChunk) => Promise<void>): Promise<void> {
    const file = this.prefix + path;
    try {
      this.makeFolder(folderOf(path));
      if (!this.settings.overwrite && lstatSync(file, { throwIfNoEntry: false })) {
        throw invalid(`${file} exists already and was left as it is. --overwrite replaces it`);
      }
      const written = unfinishedPath(file);
      const descriptor = openSync(written, 'wx');
      try {
        await produce(async (chunk) => writeFileSync(descriptor, chunk)).finally(() => closeSync(descriptor));
        // This replaces a link, where a write would follow it.
        renameSync(written, file);
      } catch (error) {
        rmSync(written, { force: true });
        throw error;
      }
    } catch (error) {
      throw codeOf(error) === undefined ? error : explain(file, error);
    }
  }

  private makeFolder(folder: string): void {
    if (this.madeFolders.has(folder)) return;
    this.makeFolder(folderOf(folder.slice(0, -1)));
    const path = this.prefix + folder.slice(0, -1);
    try {
      mkdirSync(path);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
      if (!lstatSync(path).isDirectory()) throw invalid(`${path} is a file or a link, where a folder is needed`);
    }
    this.madeFolders.add(folder);
  }
}

function explain(file: string, error: unknown): RummageError {
  const explained = concerning(`${file} could not be written`, explainSystemError(error));
  return FATAL_CODES.includes(codeOf(error) ?? '') ? explained : invalid(explained.message);
}
