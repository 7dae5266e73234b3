import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { SourceSpec } from '../../bytes/source';
import { withLaterParts } from '../../workspace/open/parts';
import type { Input } from '../../workspace/stack/layer';
import { onPath, specOfFile } from './file-system';

export const isFolder = (path: string): boolean => onPath(path, () => statSync(path)).isDirectory();

/** The files among `paths`. A split archive is found whole from its first part, and its later parts are left out. */
export function archivesNamed(paths: readonly string[]): Map<string, SourceSpec> {
  const laterParts: string[] = [];
  const take = (path: string): SourceSpec | undefined => {
    laterParts.push(path);
    return existsSync(path) ? specOfFile(path) : undefined;
  };
  const files = paths.filter((path) => !isFolder(path));
  const sources = new Map(files.map((path) => [path, withLaterParts({ path, source: specOfFile(path) }, take)]));
  for (const path of laterParts) sources.delete(path);
  return sources;
}

/** Every file below a folder, by its path from `from`. Links are passed over. */
export function filesBelow(folder: string, from = folder): Input[] {
  return onPath(folder, () => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort()
    .map((file) => ({ path: relative(from, file).replaceAll(sep, '/'), source: specOfFile(file) }));
}
