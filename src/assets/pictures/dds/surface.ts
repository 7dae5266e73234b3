import { type Bytes, hasSignature } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { type DxtKind, decodeDxt, dxtByteLength } from '../../../codecs/dxt';
import { decodeText } from '../../../codecs/text';
import type { Bitmap } from '../../../model/shapes/picture';
import { type MipLevel, mipLevels } from '../../common/bitmaps';
import { expectSignature } from '../../common/checks';
import { BGR, BGRA, type MaskedFormat, RGBA, unpackMasked } from '../../common/masks';

export const DDS_HEADER = new Layout('the DDS header', {
  signature: 4,
  headerSize: 'u32',
  flags: 'u32',
  height: 'u32',
  width: 'u32',
  pitch: 'u32',
  depth: 'u32',
  mipCount: 'u32',
  reserved: 44,
  formatSize: 'u32',
  formatFlags: 'u32',
  fourCc: 4,
  bits: 'u32',
  redMask: 'u32',
  greenMask: 'u32',
  blueMask: 'u32',
  alphaMask: 'u32',
  caps: 'u32',
  shapeCaps: 'u32',
  unused: 12,
});
const EXTENSION = new Layout('the DX10 header', { format: 'u32', dimension: 'u32', flags: 'u32', unused: 8 });

const FormatFlag = { alpha: 0x1, alphaOnly: 0x2, fourCc: 0x4, palette: 0x20, luminance: 0x20000 } as const;
const CUBE_FACES = [0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000];
const VOLUME = 0x200000;

type PixelFormat = DxtKind | MaskedFormat;

const BGRX: MaskedFormat = { bits: 32, masks: BGR.masks };
/** Each has a typeless, a plain and an sRGB number. */
const DXGI_FORMATS: [number[], PixelFormat][] = [
  [[27, 28, 29], RGBA],
  [[70, 71, 72], 'DXT1'],
  [[73, 74, 75], 'DXT3'],
  [[76, 77, 78], 'DXT5'],
  [[87, 90, 91], BGRA],
  [[88, 92, 93], BGRX],
];

/** A DDS image whose header has been read. */
export interface DdsSurface {
  storage: string;
  levels: MipLevel[];
  /** More than one for a cube map. */
  faceCount: number;
  decode(level: MipLevel, face: number): Bitmap;
}

/** Reads standard DDS, and the `DDSR` of Grim Dawn and Titan Quest, whose smallest level comes first. */
export function readSurface(bytes: Bytes): DdsSurface {
  expectSignature(bytes, 'a DDS image', 'DDS ', 'DDSR');
  const header = DDS_HEADER.read(bytes);
  if (header.shapeCaps & VOLUME) throw unsupported('volume textures are not supported');
  const extended = hasSignature(header.fourCc, 'DX10');
  const format = extended ? extendedFormat(EXTENSION.read(bytes, DDS_HEADER.size).format) : formatOf(header);
  const data = bytes.subarray(DDS_HEADER.size + (extended ? EXTENSION.size : 0));

  const levels = mipLevels(header.width, header.height, header.mipCount);
  const lengths = levels.map(({ width, height }) =>
    typeof format === 'string' ? dxtByteLength(format, width, height) : width * height * Math.ceil(format.bits / 8),
  );
  const lengthOf = (count: number): number => lengths.slice(0, count).reduce((sum, length) => sum + length, 0);
  const faceLength = lengthOf(levels.length);
  const faceCount = CUBE_FACES.filter((face) => header.shapeCaps & face).length || 1;
  const reversed = hasSignature(bytes, 'DDSR');
  if (reversed && faceLength * faceCount !== data.length) {
    throw damaged(`the texture's ${levels.length} mip levels take ${faceLength} bytes, but it holds ${data.length}`);
  }
  return {
    storage: typeof format === 'string' ? format : `${format.bits}-bit`,
    levels,
    faceCount,
    decode({ index, width, height }, face) {
      const start = face * faceLength + (reversed ? faceLength - lengthOf(index + 1) : lengthOf(index));
      const stored = new Cursor(data, 'the pixel data', start).bytes(lengths[index]);
      return typeof format === 'string'
        ? { width, height, rgba: decodeDxt(format, stored, width, height) }
        : unpackMasked(stored, format, width, height);
    },
  };
}

function extendedFormat(number: number): PixelFormat {
  const format = DXGI_FORMATS.find(([numbers]) => numbers.includes(number))?.[1];
  if (!format) throw unsupported(`DXGI format ${number} is not supported, only BC1, BC2, BC3 and 32-bit colour`);
  return format;
}

function formatOf(header: ReturnType<typeof DDS_HEADER.read>): PixelFormat {
  const { formatFlags, bits, redMask, greenMask, blueMask } = header;
  if (formatFlags & FormatFlag.fourCc) {
    const name = decodeText(header.fourCc, 'windows-1252');
    if (name === 'DXT1' || name === 'DXT3' || name === 'DXT5') return name;
    throw unsupported(`the compression ${JSON.stringify(name)} is not supported, only DXT1, DXT3 and DXT5`);
  }
  if (formatFlags & FormatFlag.palette) throw unsupported('DDS images with a palette are not supported');
  const alphaMask = formatFlags & (FormatFlag.alpha | FormatFlag.alphaOnly) ? header.alphaMask : 0;
  if (formatFlags & FormatFlag.luminance) {
    // Pillow states a mask that lies outside the pixel.
    const grey = redMask < 2 ** bits ? redMask : 0xff;
    return { bits, masks: [grey, grey, grey, alphaMask] };
  }
  if (redMask || greenMask || blueMask || alphaMask) return { bits, masks: [redMask, greenMask, blueMask, alphaMask] };
  // The games' own textures state no masks.
  if (bits === BGR.bits) return BGR;
  if (bits === BGRA.bits) return BGRA;
  throw unsupported(`pixels of ${bits} bits without colour masks are not supported`);
}
