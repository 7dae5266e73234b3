import { starting, withMips, words } from '../../samples/asset-files';
import { type Bytes, concat, utf8 } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';

// Small files of each asset format: those that the samples use too, and the rest.
export * from '../../samples/asset-files';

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

/** Lua 5.1 without debug information, for `name = "value"`. */
export function compiledLuaFile(name: string, value: string): Bytes {
  const file = starting('\x1bLua\x51\0\x01\x04\x04\x04\x08\0');
  // LOADK, SETGLOBAL and RETURN, and two constants.
  words(file.zeros(16), 3, 0x4001, 0x7, 0x0080001e, 2);
  for (const string of [name, value])
    file
      .u8(4)
      .u32(utf8(string).length + 1)
      .bytes(utf8(`${string}\0`));
  return file.zeros(16).finish();
}
