import { Layout } from '../../../bytes/layout';

export const TGA_HEADER = new Layout('the TGA header', {
  idLength: 'u8',
  hasMap: 'u8',
  type: 'u8',
  mapStart: 'u16',
  mapLength: 'u16',
  mapBits: 'u8',
  origin: 4,
  width: 'u16',
  height: 'u16',
  bits: 'u8',
  descriptor: 'u8',
});

type TgaHeader = ReturnType<typeof TGA_HEADER.read>;

const RUN_LENGTH = 8;
const LONGEST_RUN = 128;
/** Mapped, true-colour and grey, with the pixel sizes of each. */
const BITS_BY_TYPE: Record<number, number[] | undefined> = { 1: [8], 2: [15, 16, 24, 32], 3: [8, 16] };

export const isRunLengthCoded = ({ type }: TgaHeader): boolean => (type & RUN_LENGTH) !== 0;

/** TGA has no signature, only fields with few valid values. */
export const isPlausible = ({ hasMap, type, bits, width, height }: TgaHeader): boolean =>
  hasMap <= 1 && width > 0 && height > 0 && BITS_BY_TYPE[type & ~RUN_LENGTH]?.includes(bits) === true;

/** The size of the smallest file that could hold the stated pixels. */
export function leastSize(header: TgaHeader): number {
  const count = header.width * header.height;
  const pixelSize = Math.ceil(header.bits / 8);
  const data = isRunLengthCoded(header) ? Math.ceil(count / LONGEST_RUN) * (1 + pixelSize) : count * pixelSize;
  return TGA_HEADER.size + header.idLength + data;
}
