import type { Bytes } from '../../../../bytes/arrays';
import { damaged, unsupported } from '../../../../bytes/errors';
import { type DxtKind, decodeDxt } from '../../../../codecs/dxt';
import type { AssetContext } from '../../../../model/asset';
import type { Bitmap } from '../../../../model/shapes/picture';
import { checkDimensions, makeOpaque } from '../../../common/bitmaps';
import { type MaskedFormat, RGBA, unpackMasked } from '../../../common/masks';
import { BitCoder } from '../compression/bit-coder';
import { ByteCoder } from '../compression/byte-coder';
import type { Gr2Object } from '../objects';
import { decodeWavelet, inWholeTiles } from './wavelet';

export const TextureEncoding = { raw: 1, s3tc: 2, wavelet: 3 } as const;
/** By `SubFormat`. The first has no alpha. */
const DXT_KINDS: readonly DxtKind[] = ['DXT1', 'DXT1', 'DXT3', 'DXT5'];
/** Smaller pictures are stored plainly, whatever their encoding says. */
const LARGEST_PLAIN_WAVELET = 256;
/** Up to this revision, which is Ragnarok's, wavelets come in the coder of Oodle0. */
const LAST_EARLY_TYPE_TAG = 0x8000000f;

const largestLevelOf = (texture: Gr2Object): Gr2Object | undefined => texture.list('Images')[0]?.list('MIPLevels')[0];

/** Whether a texture's pixels are in the file. Otherwise the file only names it. */
export const isEmbedded = (texture: Gr2Object): boolean =>
  largestLevelOf(texture)?.array('Pixels', 'PixelBytes') !== undefined;

/** The largest level of a texture's first image. Nothing, where the file only names the texture. */
export function decodeTexture(texture: Gr2Object, budget: AssetContext['pixels']): Bitmap | undefined {
  const level = largestLevelOf(texture);
  const pixels = level?.array('Pixels', 'PixelBytes')?.bytes();
  if (!level || !pixels) return undefined;
  const [width, height] = [texture.integer('Width'), texture.integer('Height')];
  checkDimensions(width, height);
  budget.spend(inWholeTiles(width), inWholeTiles(height));
  const encoding = texture.integer('Encoding');
  switch (encoding) {
    case TextureEncoding.raw:
      return unpackRaw(pixels, layoutOf(texture), width, height, level.integer('Stride'));
    case TextureEncoding.s3tc:
      return unpackS3tc(pixels, texture.integer('SubFormat'), width, height);
    case TextureEncoding.wavelet:
      return width * height <= LARGEST_PLAIN_WAVELET
        ? unpackMasked(pixels, RGBA, width, height)
        : unpackWavelet(pixels, texture, width, height);
    default:
      throw unsupported(`its encoding is ${encoding}; raw (1), S3TC (2) and wavelet (3) are supported`);
  }
}

function layoutOf(texture: Gr2Object): MaskedFormat {
  const layout = texture.object('Layout');
  const shifts = layout?.numbers('ShiftForComponent');
  const widths = layout?.numbers('BitsForComponent');
  if (!layout || shifts?.length !== 4 || widths?.length !== 4) throw damaged('it does not describe its four channels');
  const masks = widths.map((bits, channel) => ((2 ** bits - 1) << shifts[channel]) >>> 0);
  return { bits: layout.integer('BytesPerPixel') * 8, masks };
}

function unpackRaw(pixels: Bytes, format: MaskedFormat, width: number, height: number, stride: number): Bitmap {
  return unpackMasked(pixels, format, width, height, Math.max(stride, (width * format.bits) / 8));
}

function unpackS3tc(pixels: Bytes, subFormat: number, width: number, height: number): Bitmap {
  const kind = DXT_KINDS[subFormat];
  if (!kind) throw unsupported(`its S3TC kind is ${subFormat}, where 0 to ${DXT_KINDS.length - 1} was expected`);
  const bitmap = { width, height, rgba: decodeDxt(kind, pixels, width, height) };
  return subFormat === 0 ? makeOpaque(bitmap) : bitmap;
}

/** No field is known to name the coder. The file's revision suggests one, and the wrong one soon fails. */
function unpackWavelet(pixels: Bytes, texture: Gr2Object, width: number, height: number): Bitmap {
  const hasAlpha = layoutOf(texture).masks[3] !== 0;
  const [likely, other] = isEarlyFile(texture) ? [BitCoder, ByteCoder] : [ByteCoder, BitCoder];
  try {
    return decodeWavelet(pixels, width, height, hasAlpha, likely);
  } catch (error) {
    try {
      return decodeWavelet(pixels, width, height, hasAlpha, other);
    } catch {
      throw error;
    }
  }
}

export const isEarlyFile = ({ memory }: Gr2Object): boolean => memory.container.header.typeTag <= LAST_EARLY_TYPE_TAG;
