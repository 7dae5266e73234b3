import type { Bytes } from '../bytes/arrays';
import { unsupported } from '../bytes/errors';
import type { AssetFormat } from '../model/asset';
import { ASSET_FORMATS } from '.';

const COMPILED_FORMATS = ASSET_FORMATS.filter(({ decompile }) => decompile);

/** Present for a compiled file, of which `head` is the start. It is quick enough to ask of every file. */
export const decompilerOf = (head: Bytes): AssetFormat['decompile'] =>
  COMPILED_FORMATS.find(({ probe }) => probe({ head, size: head.length, path: '' }))?.decompile;

/** The bytes that an edit of a text starts from: its own, or the whole source of a compiled file. */
export async function editableBytesOf(bytes: Bytes): Promise<Bytes> {
  const source = await decompilerOf(bytes)?.(bytes);
  if (source?.gap) throw unsupported(`${source.gap}. Saving it as source would lose that code`);
  return source?.bytes ?? bytes;
}
