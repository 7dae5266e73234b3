import type { Bytes } from '../../bytes/arrays';
import { free } from '../../bytes/free';
import type { Encoded } from '../../model/asset';
import type { Bitmap, Size } from '../../model/shapes/picture';
import type { Hunk } from '../../model/shapes/text';
import type { ShapeConversion } from '../../workspace/convert/convert-file';
import { type GalleryScope, galleryFiles, makeThumbnails } from '../../workspace/convert/gallery';
import { convertShownInPool } from '../../workspace/convert/in-pool';
import type { PackedBand } from '../../workspace/convert/png-bands';
import type { Thumbnail } from '../../workspace/convert/thumbnails';
import { saverOf } from '../../workspace/edits/naming';
import { type Call, transferring } from '../../workspace/service';
import type { FileRef } from '../../workspace/stack/catalog';
import { type FileRow, fileRow } from '../../workspace/tree/rows';
import type { Workspace } from '../../workspace/workspace';
import { changeText } from '../edit';
import type { FileAddress, ShapeAddress } from './files';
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

export function convert(
  input: ShapeAddress & { conversion: ShapeConversion },
  call: Call,
  workspace: Workspace,
): Promise<Encoded> {
  const catalog = workspace.catalog(input.stack);
  return convertShownInPool(catalog, catalog.fileOf(input.file), workspace, input, call);
}

/** With `pngEnds`, this writes a PNG of a picture that the page holds, where decoding it again would double the memory. */
export async function packPngBand(band: Bitmap, { signal }: Call, { pool }: Workspace): Promise<PackedBand> {
  const packed = await pool.tasks.convert.packPngBand(band, { signal });
  if (band.rgba.length > 0) free(band.rgba);
  return transferring(packed, [packed.chunk.buffer]);
}

export const pngEnds = async ({
  size,
  bands,
}: {
  size: Size;
  bands: Omit<PackedBand, 'chunk'>[];
}): Promise<[Bytes, Bytes]> => (await import('../../workspace/convert/png-bands')).pngEnds(size, bands);

/** The file that a scene names as the source of a node, if the stack has it. */
export function fileAt(
  { stack, path }: { stack: number; path: string },
  _call: Call,
  workspace: Workspace,
): FileRef | undefined {
  const catalog = workspace.catalog(stack);
  const file = catalog.find(path);
  return file === undefined ? undefined : catalog.refOf(file);
}

/** Fails, saying why, for a file whose archive cannot be saved. */
export async function checkEditable({ file }: FileAddress, _call: Call, workspace: Workspace): Promise<void> {
  const { layer } = workspace.locate(file.layer);
  if (!layer.takesEdits) await saverOf(layer);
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
