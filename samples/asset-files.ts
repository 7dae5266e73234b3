import { type Bytes, concat, utf8 } from '../src/bytes/arrays';
import { ByteBuilder } from '../src/bytes/builder';
import type { NewFile } from './write';

// Just enough of each asset format to write the samples and the tests' files.

export const starting = (signature: string): ByteBuilder => new ByteBuilder().bytes(utf8(signature));
export const words = (builder: ByteBuilder, ...values: number[]): ByteBuilder =>
  values.reduce((built, value) => built.u32(value), builder);

/** 256 entries of R, G, B, 0: black, then `colours`. */
export function palFile(...colours: number[][]): Bytes {
  const bytes = new Uint8Array(1024);
  colours.forEach((colour, index) => bytes.set(colour, (index + 1) * 4));
  return bytes;
}

interface DdsFields {
  width: number;
  height: number;
  data: ArrayLike<number>;
  signature?: string;
  mips?: number;
  fourCc?: string;
  flags?: number;
  bits?: number;
  masks?: number[];
  shapeCaps?: number;
}

export function ddsFile({
  width,
  height,
  data,
  signature = 'DDS ',
  mips = 1,
  fourCc,
  flags,
  bits = 32,
  masks = [0, 0, 0, 0],
  shapeCaps = 0,
}: DdsFields): Bytes {
  const file = words(starting(signature), 124, 0x1007, height, width, 0, 0, mips).zeros(44);
  words(file, 32, flags ?? (fourCc ? 4 : 0x40)).bytes(utf8(fourCc ?? '\0\0\0\0'));
  return words(file, bits, ...masks, 0, shapeCaps)
    .zeros(12)
    .bytes(data)
    .finish();
}

export function texFile(frames: Omit<DdsFields, 'signature'>[], framesPerSecond = 0, extraByte = false): Bytes {
  const file = starting('TEX\x02')
    .u32(framesPerSecond)
    .zeros(extraByte ? 1 : 0);
  for (const frame of frames.map((fields) => ddsFile({ ...fields, signature: 'DDSR' })))
    file.u32(frame.length).bytes(frame);
  return file.finish();
}

export function withMips(header: ByteBuilder, shared: Uint8Array, levels: ArrayLike<number>[]): Bytes {
  const sizes = Array.from({ length: 16 }, (_, index) => levels[index]?.length ?? 0);
  let offset = header.length + 128 + shared.length;
  for (const size of sizes) header.u32((offset += size) - size);
  words(header, ...sizes).bytes(shared);
  return levels.reduce<ByteBuilder>((file, level) => file.bytes(level), header).finish();
}

export const blp2File = (
  kind: [encoding: number, alphaBits: number, dxtKind: number],
  width: number,
  height: number,
  levels: ArrayLike<number>[],
  palette = palFile(),
): Bytes => withMips(words(starting('BLP2').u32(1).bytes(kind).u8(1), width, height), palette, levels);

export const tgaFile = (
  type: number,
  width: number,
  height: number,
  bits: number,
  descriptor: number,
  data: ArrayLike<number>,
): Bytes =>
  new ByteBuilder().bytes([0, 0, type]).zeros(9).u16(width).u16(height).u8(bits).u8(descriptor).bytes(data).finish();

/** `table` is the palette or the masks. */
export function bmpFile(
  width: number,
  height: number,
  bits: number,
  data: ArrayLike<number>,
  table: number[] = [],
  compression = 0,
): Bytes {
  const file = words(starting('BM'), 0, 0, 54 + table.length * 4, 40, width, height)
    .u16(1)
    .u16(bits)
    .u32(compression);
  return words(file.zeros(20), ...table)
    .bytes(data)
    .finish();
}

export function gatFile(width: number, cells: [depth: number, type: number][]): Bytes {
  const file = words(starting('GRAT\x01\x03'), width, cells.length / width);
  for (const [depth, type] of cells) file.f32(depth).f32(depth).f32(depth).f32(depth).u32(type);
  return file.finish();
}

export type SprImage = [width: number, height: number, data: ArrayLike<number>];

/** Version 2.1: the data of indexed images is run-length coded. */
export function sprFile(indexed: SprImage[], trueColour: SprImage[], palette: Bytes): Bytes {
  const file = starting('SP\x01\x02').u16(indexed.length).u16(trueColour.length);
  for (const [width, height, data] of indexed) file.u16(width).u16(height).u16(data.length).bytes(data);
  for (const [width, height, data] of trueColour) file.u16(width).u16(height).bytes(data);
  return file.bytes(palette).finish();
}

export type ActLayer = Partial<
  Record<'image' | 'x' | 'y' | 'mirror' | 'scale' | 'degrees' | 'type', number> & { tint: number[] }
>;

/** Version 2.5. Each clip is a list of frames, and its first frame fires the event `atk`. */
export function actFile(clips: ActLayer[][][], interval = 4): Bytes {
  const file = starting('AC\x05\x02').u16(clips.length).zeros(10);
  for (const frames of clips) {
    file.u32(frames.length);
    frames.forEach((layers, index) => {
      file.zeros(32).u32(layers.length);
      for (const {
        image = 0,
        x = 0,
        y = 0,
        mirror = 0,
        scale = 1,
        degrees = 0,
        type = 0,
        tint = [255, 255, 255, 255],
      } of layers) {
        words(words(file, x, y, image, mirror).bytes(tint).f32(scale).f32(scale), degrees, type, 0, 0);
      }
      words(file, index === 0 ? 0 : -1, 1).zeros(16);
    });
  }
  file.u32(1).bytes(utf8('atk\0junk'.padEnd(40, '\0')));
  return clips.reduce((built) => built.f32(interval), file).finish();
}

/** 16-bit mono. */
export function wavFile(samples: number[], sampleRate = 8000): Bytes {
  const file = starting('RIFF')
    .u32(36 + samples.length * 2)
    .bytes(utf8('WAVEfmt '))
    .u32(16)
    .u16(1)
    .u16(1);
  words(file, sampleRate, sampleRate * 2)
    .u16(2)
    .u16(16)
    .bytes(utf8('data'))
    .u32(samples.length * 2);
  return samples.reduce((built, sample) => built.u16(sample), file).finish();
}

export const dbcFile = (rows: number[][], strings: string): Bytes =>
  concat([
    words(
      starting('WDBC'),
      rows.length,
      rows[0].length,
      rows[0].length * 4,
      utf8(strings).length,
      ...rows.flat(),
    ).finish(),
    utf8(strings),
  ]);

export function starCraftTblFile(strings: string[]): Bytes {
  const file = new ByteBuilder().u16(strings.length);
  strings.reduce((offset, string) => (file.u16(offset), offset + string.length + 1), 2 + strings.length * 2);
  return file.bytes(utf8(`${strings.join('\0')}\0`)).finish();
}

export const filesOf = (contents: Record<string, Bytes>): NewFile[] =>
  Object.entries(contents).map(([path, bytes]) => ({ path, bytes }));

export const windowsLines = (...texts: string[]): string => `${texts.join('\r\n')}\r\n`;
