import { decodeTga as decodeWithLibrary } from '@lunapaint/tga-codec';
import type { Bytes } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';
import type { Decoded } from '../../../model/asset';
import type { Picture } from '../../../model/shapes/picture';
import { checkDimensions, stillPicture } from '../../common/bitmaps';
import { byLibrary } from '../../common/checks';
import { isPlausible, isRunLengthCoded, leastSize, TGA_HEADER } from './header';

export async function decodeTga(bytes: Bytes): Promise<Decoded<Picture>> {
  const header = TGA_HEADER.read(bytes);
  const { type, width, height, bits } = header;
  if (!isPlausible(header)) {
    throw damaged(`no TGA picture has this header: type ${type}, ${width} x ${height} pixels of ${bits} bits`);
  }
  checkDimensions(width, height);
  if (bytes.length < leastSize(header)) {
    throw damaged(
      `${width} x ${height} pixels take at least ${leastSize(header)} bytes, but there are ${bytes.length}`,
    );
  }
  const { image } = await byLibrary('the TGA picture', () =>
    decodeWithLibrary(bytes, { detectAmbiguousAlphaChannel: true }),
  );
  const storage = `${bits}-bit${isRunLengthCoded(header) ? ', run-length coded' : ''}`;
  return {
    shape: { ...stillPicture({ width, height, rgba: image.data as Bytes }, storage), hasAlphaChannel: bits === 32 },
  };
}
