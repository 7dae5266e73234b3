import type { Bytes } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { Cursor } from '../../../bytes/cursor';
import { invalid, unsupported } from '../../../bytes/errors';
import type { AssetContext, AssetDecoder, AssetFormat, Reference } from '../../../model/asset';
import { checkTableSize } from '../../common/tables';
import { changedRows, loadStringEncoder } from '../../tables/common/edits';
import { stringDecoder } from '../../text/encoding';
import { cellsOf } from '../common/other-files';
import { tableOfCells } from '../common/rows';
import { mapReference } from '../common/warcraft';

const VERSION = 1;
/** What the editor stores for a path that is used as it is. */
const WHOLE_PATH_FLAGS = 13;
const ROLE = 'import';
/** Editors list translations and the archive's own lists, which a map works without. */
const NOT_NEEDED = /^(_locales[\\/]|\(\w+\)$)/i;

function readImports(bytes: Bytes): { flags: number; path: Bytes }[] {
  const cursor = new Cursor(bytes, 'the list of imports');
  const [version, count] = [cursor.u32(), cursor.u32()];
  if (version !== VERSION) throw unsupported(`the list of imports has version ${version}, where 1 was expected`);
  cursor.expectRoomFor(count, 2, 'files');
  checkTableSize(count, 30);
  return Array.from({ length: count }, () => ({ flags: cursor.u8(), path: cursor.terminated() }));
}

export const decodeImports: AssetDecoder<'table'> = async (bytes, context) => {
  const paths = readImports(bytes).map(({ path }) => path);
  const { decode, encoding, warnings } = stringDecoder(paths, context);
  const shape = tableOfCells(
    ['path'],
    paths.map((path) => [decode(path)]),
  );
  shape.columns[0].link = { role: ROLE, path: '*' };
  return { shape, settings: [encoding], warnings };
};

export async function importedFiles(bytes: Bytes, context: AssetContext): Promise<Reference[]> {
  const paths = cellsOf((await decodeImports(bytes, context)).shape, 'path').filter(Boolean);
  return paths.map((path) => ({ ...mapReference(path, ROLE), optional: NOT_NEEDED.test(path) }));
}

export const editImports: Required<AssetFormat>['editTable'] = async (bytes, context, changes) => {
  const encode = await loadStringEncoder(context);
  const imports = changedRows(readImports(bytes), changes, (old, texts) => {
    const typed = texts.get(0)?.trim();
    if (old && typed === undefined) return old;
    if (!typed) throw invalid('an import needs a path');
    return { flags: old?.flags ?? WHOLE_PATH_FLAGS, path: encode(typed) };
  });
  const file = new ByteBuilder().u32(VERSION).u32(imports.length);
  for (const { flags, path } of imports) file.u8(flags).bytes(path).u8(0);
  return file.finish();
};
