import { type Bytes, concat, utf8 } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';

/** Small files of each asset format, written field by field. */
const starting = (signature: string) => new ByteBuilder().bytes(Buffer.from(signature, 'latin1'));
const words = (builder: ByteBuilder, ...values: number[]) => values.reduce((built, value) => built.u32(value), builder);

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

function withMips(header: ByteBuilder, shared: Uint8Array, levels: ArrayLike<number>[]): Bytes {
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
) => withMips(words(starting('BLP2').u32(1).bytes(kind).u8(1), width, height), palette, levels);

/** The first 20 bytes of the stream become the shared header. */
export const blp1JpegFile = (stream: Uint8Array, alphaBits: number, width: number, height: number) =>
  withMips(
    words(starting('BLP1'), 0, alphaBits, width, height, 4, 0),
    new ByteBuilder().u32(20).bytes(stream.subarray(0, 20)).finish(),
    [stream.subarray(20)],
  );

/** One block of 8 x 8 pixels with a flat value in each plane. A progressive one sends the last bit in a second scan. */
export function flatJpegFile(values: number[], progressive = false): Bytes {
  const segment = (marker: number, body: number[]) => [0xff, marker, 0, body.length + 2, ...body];
  const scan = (range: number[], bits: string) => [
    ...segment(0xda, [values.length, ...values.flatMap((_, id) => [id, 0]), ...range]),
    ...(bits.match(/.{1,8}/g) ?? [])
      .map((byte) => Number.parseInt(byte.padEnd(8, '1'), 2))
      .flatMap((byte) => (byte === 0xff ? [byte, 0] : [byte])),
  ];
  // Each length of a difference has its own number as a code of four bits; "0" ends a block.
  const difference = (value: number) => {
    const length = 32 - Math.clz32(Math.abs(value));
    const digits = (value < 0 ? value + (1 << length) - 1 : value).toString(2).padStart(length, '0');
    return length.toString(2).padStart(4, '0') + (length ? digits : '');
  };
  const levels = values.map((value) => value - 128);
  const scans = progressive
    ? [
        ...scan([0, 0, 0x01], levels.map((level) => difference(level >> 1)).join('')),
        ...scan([0, 0, 0x10], levels.map((level) => level & 1).join('')),
      ]
    : scan([0, 63, 0], levels.map((level) => `${difference(level)}0`).join(''));
  return Uint8Array.from([
    ...[0xff, 0xd8],
    ...segment(0xdb, [0, ...Array(64).fill(8)]),
    ...segment(progressive ? 0xc2 : 0xc0, [8, 0, 8, 0, 8, values.length, ...values.flatMap((_, id) => [id, 0x11, 0])]),
    ...segment(0xc4, [0, 0, 0, 0, 9, ...Array(12).fill(0), 0, 1, 2, 3, 4, 5, 6, 7, 8]),
    ...segment(0xc4, [0x10, 1, ...Array(15).fill(0), 0]),
    ...scans,
    ...[0xff, 0xd9],
  ]);
}

export const tgaFile = (
  type: number,
  width: number,
  height: number,
  bits: number,
  descriptor: number,
  data: ArrayLike<number>,
) => new ByteBuilder().bytes([0, 0, type]).zeros(9).u16(width).u16(height).u8(bits).u8(descriptor).bytes(data).finish();

export const pcxFile = (width: number, height: number, planes: number, rowLength: number, data: ArrayLike<number>) =>
  starting('\x0a\x05\x01\x08')
    .u32(0)
    .u16(width - 1)
    .u16(height - 1)
    .zeros(53)
    .u8(planes)
    .u16(rowLength)
    .zeros(60)
    .bytes(data)
    .finish();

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

type SprImage = [width: number, height: number, data: ArrayLike<number>];

/** Version 2.1: the data of indexed images is run-length coded. */
export function sprFile(indexed: SprImage[], trueColour: SprImage[], palette: Bytes): Bytes {
  const file = starting('SP\x01\x02').u16(indexed.length).u16(trueColour.length);
  for (const [width, height, data] of indexed) file.u16(width).u16(height).u16(data.length).bytes(data);
  for (const [width, height, data] of trueColour) file.u16(width).u16(height).bytes(data);
  return file.bytes(palette).finish();
}

type ActLayer = Partial<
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

export const dbcFile = (rows: number[][], strings: string) =>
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

/** The slots are in reverse order, as a hash table's may be. */
export function diabloTblFile(entries: [key: string, text: string][]): Bytes {
  const start = 21 + entries.length * 19;
  const strings = new ByteBuilder();
  const slots = entries.map(([key, text], number) => {
    const slot = new ByteBuilder()
      .u8(1)
      .u16(number)
      .u32(0)
      .u32(start + strings.length);
    slot.u32(start + strings.bytes(utf8(`${key}\0`)).length).u16(utf8(text).length + 1);
    strings.bytes(utf8(`${text}\0`));
    return slot.finish();
  });
  const file = words(
    new ByteBuilder().u16(0).u16(entries.length).u32(entries.length).u8(1),
    start,
    1,
    start + strings.length,
  );
  for (let slot = entries.length - 1; slot >= 0; slot--) file.u16(slot);
  return concat([file.finish(), ...slots.reverse(), strings.finish()]);
}

/** Lua 5.1: a function with a number and the string `outer`, around one with the string `inner`. */
export function compiledLuaFile(outer: string, inner: string): Bytes {
  const file = starting('\x1bLua\x51\0\x01\x04\x04\x04\x08\0');
  for (const string of [outer, inner]) {
    words(file.zeros(16), 1, 0x0080001e, 2)
      .u8(3)
      .zeros(8)
      .u8(4)
      .u32(utf8(string).length + 1)
      .bytes(utf8(`${string}\0`));
    file.u32(string === outer ? 1 : 0);
  }
  return file.zeros(24).finish();
}
