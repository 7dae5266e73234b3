import type { Catalog } from '../workspace/stack/catalog';
import { globFiles } from '../workspace/tree/filter';
import { say } from './terminal';

/** The files that `--match` leaves. */
export async function matchingFiles(catalog: Catalog, glob: string | undefined): Promise<number[]> {
  if (glob === undefined) return Array.from(catalog.files);
  const files = await globFiles(catalog, glob);
  if (files.length === 0) say(`no path matches ${glob}. A glob covers the whole path: try "*${glob}*"`);
  return files;
}
