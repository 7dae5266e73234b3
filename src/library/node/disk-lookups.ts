import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { foldPath } from '../../model/paths';
import { type Lookups, locateLoose } from '../../workspace/decode/lookups';
import { resolver, stemOf } from '../../workspace/decode/resolve';
import { compileGlob } from '../../workspace/tree/glob';
import { specOfFile } from './file-system';

export const withSlashes = (path: string): string => resolve(path).replaceAll(sep, '/');

/** A folder that cannot be listed offers no siblings. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

const filesIn = (folder: string): string[] =>
  entriesOf(folder)
    .filter((entry) => !entry.isDirectory())
    .map(({ name }) => withSlashes(join(folder, name)));

/** A folder as the disk spells it. Games name their folders in any case. */
function spelledOnDisk(folder: string): string {
  if (existsSync(folder) || dirname(folder) === folder) return folder;
  const parent = spelledOnDisk(dirname(folder));
  const own = entriesOf(parent).find(({ name }) => foldPath(name) === foldPath(basename(folder)));
  return join(parent, own?.name ?? basename(folder));
}

/**
 * In place of a stack, a file has its own folder and those that games keep a model's animations in: one whose name only
 * adds or drops a `_part`, such as `3dmob_bone`, and the subfolder `anm`.
 */
export function filesNear(file: string): string[] {
  const folder = dirname(resolve(file));
  const own = basename(folder);
  const related = entriesOf(dirname(folder))
    .filter(({ name }) => name.startsWith(`${own}_`) || own.startsWith(`${name}_`))
    .map(({ name }) => join(dirname(folder), name));
  const partner = foldPath(own) === 'anm' ? dirname(folder) : spelledOnDisk(join(folder, 'anm'));
  return [folder, ...related, partner].flatMap(filesIn);
}

/** Finds any file by its path, and those of `nearby` by their names as well. */
export function lookupsOnDisk(nearby: readonly string[]): Lookups {
  const find = (path: string): string | undefined =>
    filesIn(spelledOnDisk(dirname(path))).find((other) => foldPath(other) === foldPath(withSlashes(path)));
  const resolveNearby = resolver({
    // A path that a file names never starts at the working folder.
    find: (path) => (nearby.length > 0 && isAbsolute(path) ? find(path) : undefined),
    withStem: (stem) => nearby.filter((path) => stemOf(path) === stem),
  });
  return {
    game: async () => undefined,
    resolve: async (...question) => resolveNearby(...question),
    companions: async () => [],
    async findSiblings(glob, limit) {
      const { test } = compileGlob(glob);
      return nearby.filter((path) => test(foldPath(path))).slice(0, limit);
    },
    async locate(path) {
      const found = existsSync(path) ? withSlashes(path) : find(path);
      return found === undefined ? undefined : locateLoose(found, specOfFile(found));
    },
  };
}
