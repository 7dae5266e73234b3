import { type Bytes, utf8 } from '../bytes/arrays';
import { UNWATCHED } from '../model/job';
import { openFile } from '../workspace/decode/content';
import { BLOB_HOST } from '../workspace/host';
import { openFiles } from '../workspace/open/open-files';
import type { Catalog } from '../workspace/stack/catalog';
import { localPool } from '../workspace/tasks';
import { Workspace } from '../workspace/workspace';
import { writeWith } from './writers';

type Contents = Record<string, Bytes | string>;

export const newWorkspace = () => new Workspace(BLOB_HOST, localPool(BLOB_HOST));

/** An archive of these files, from the writer of that id. */
export const archiveOf = (writerId: string, files: Contents) =>
  writeWith(
    writerId,
    Object.entries(files).map(([path, content]) => ({
      path,
      bytes: typeof content === 'string' ? utf8(content) : content,
    })),
  );

/** Drops files on a workspace. `stack` and `catalog` are those that the page would show. */
export async function drop(files: Contents, workspace = newWorkspace(), apart = false) {
  const inputs = Object.entries(files).map(([path, content]) => ({ path, source: new Blob([content]) }));
  const opened = await openFiles(workspace, { inputs, apart }, UNWATCHED);
  const [stack] = opened.stacks;
  return { ...opened, workspace, stack, catalog: stack?.catalog };
}

export const pathsOf = (catalog: Catalog, files: Iterable<number> = catalog.files) =>
  Array.from(files, (file) => catalog.path(file));

export const readFile = async (catalog: Catalog, file: number) => (await openFile(catalog, file, BLOB_HOST)).read();
