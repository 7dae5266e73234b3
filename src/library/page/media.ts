import type { Hunk } from '../../model/shapes/text';
import type { Encoded } from '../../workspace/convert/conversions';
import { type GalleryScope, galleryFiles, makeThumbnails } from '../../workspace/convert/gallery';
import type { Encoding } from '../../workspace/convert/tasks';
import type { Thumbnail } from '../../workspace/convert/thumbnails';
import { saverOf } from '../../workspace/edits/naming';
import type { Call } from '../../workspace/service';
import type { FileRef } from '../../workspace/stack/catalog';
import { type FileRow, fileRow } from '../../workspace/tree/rows';
import type { Workspace } from '../../workspace/workspace';
import { changeText } from '../edit';
import type { FileAddress } from './files';
import type { StacksUpdate } from './stacks';
import type { Page, RowRange } from './tree';
import { viewOf } from './views';

export async function gallery(
  input: { stack: number; of: GalleryScope; allFiles: boolean } & RowRange,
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

/** Fails, saying why, for a file whose archive cannot be saved. */
export async function checkEditable({ file }: FileAddress, _call: Call, workspace: Workspace): Promise<void> {
  await saverOf(workspace.locate(file.layer).layer);
}

export async function editText(
  input: FileAddress & { encoding: string; hunks: Hunk[] },
  _call: Call,
  workspace: Workspace,
): Promise<StacksUpdate> {
  const stack = workspace.stack(input.stack);
  await changeText(workspace, stack, stack.catalog.fileOf(input.file), input);
  return { stacks: viewOf(workspace) };
}
