import { readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Input } from '../workspace/stack/layer';
import { onPath, specOfFile } from './file-system';

/** Every file below a folder, by its path from `from`. Links are not followed. */
export function filesBelow(folder: string, from = folder): Input[] {
  return onPath(folder, () => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort()
    .map((file) => ({ path: relative(from, file).replaceAll(sep, '/'), source: specOfFile(file) }));
}
