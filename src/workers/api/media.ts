import type { Encoded } from '../../workspace/convert/conversions';
import { galleryFiles, makeThumbnails, type Wall } from '../../workspace/convert/gallery';
import type { Encoding } from '../../workspace/convert/tasks';
import type { Thumbnail } from '../../workspace/convert/thumbnails';
import type { Call } from '../../workspace/service';
import type { FileRef } from '../../workspace/stack/catalog';
import { type FileRow, fileRow } from '../../workspace/tree/rows';
import type { Workspace } from '../../workspace/workspace';
import type { Page, RowRange } from './tree';

export async function gallery(
  input: { stack: number; of: Wall; allFiles: boolean } & RowRange,
  _call: Call,
  workspace: Workspace,
): Promise<Page<FileRow>> {
  const catalog = workspace.catalog(input.stack);
  const files = await galleryFiles(catalog, input.of, input.allFiles);
  const shown = files.slice(input.start, input.start + input.count);
  return { total: files.length, rows: shown.map((file) => fileRow(catalog, file)) };
}

export function thumbnails(
  { stack, files }: { stack: number; files: FileRef[] },
  call: Call,
  workspace: Workspace,
): Promise<Thumbnail[]> {
  const catalog = workspace.catalog(stack);
  return makeThumbnails(
    catalog,
    files.map((file) => catalog.fileOf(file)),
    workspace.pool,
    call,
  );
}

export const encode = (encoding: Encoding, { signal }: Call, workspace: Workspace): Promise<Encoded> =>
  workspace.pool.tasks.convert.encode(encoding, { signal });
