// Small files in the sprite formats of Blizzard's games, written from the descriptions of the formats.

import { concat, utf8 } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';
import { words } from './asset-files';

export const u32s = (...values: number[]) => words(new ByteBuilder(), ...values);

/** Index i is red i, green 0 and blue 255 - i, in the order of Diablo II's pal.dat. */
export const PAL_DAT = Uint8Array.from(
  { length: 768 },
  (_, at) => [255 - Math.floor(at / 3), 0, Math.floor(at / 3)][at % 3],
);
/** The same colours as a bare .pal. */
export const BARE_PAL = PAL_DAT.map((_, at) => PAL_DAT[at + 2 - 2 * (at % 3)]);

/** The parts one after the other, behind a table of their offsets that itself starts at `start`. */
function withOffsets(start: number, parts: Uint8Array[], withEnd = false) {
  const offsets = [start + 4 * (parts.length + Number(withEnd))];
  for (const { length } of parts) offsets.push(offsets.at(-1) + length);
  return concat([u32s(...offsets.slice(0, withEnd ? undefined : -1)).finish(), ...parts]);
}

/** Each direction's frames. `codes` are the stored rows, the bottom one first. */
export function dc6File(directions: { width: number; height: number; x?: number; y?: number; codes: number[] }[][]) {
  const frames = directions
    .flat()
    .map(({ width, height, x = 0, y = 0, codes }) =>
      u32s(0, width, height, x, y, 0, 0, codes.length).bytes(codes).zeros(3).finish(),
    );
  return concat([u32s(6, 1, 0, 0, directions.length, directions[0].length).finish(), withOffsets(24, frames)]);
}

/** A frame of 2 × 1 pixels for each direction, with the higher of its two indexes on the left. */
export function dccFile(directions: [low: number, high: number][]) {
  const streams = directions.map((indexes) => {
    const field = (value: number, width: number) => Array.from({ length: width }, (_, bit) => (value >> bit) & 1);
    const bits = [
      ...field(0, 34),
      ...[0, 2, 2, 0, 0, 0, 0].flatMap((code) => field(code, 4)),
      ...[...field(2, 2), ...field(1, 2), 0],
      ...field(0, 20),
      ...Array.from({ length: 256 }, (_, index) => Number(index === 0 || indexes.includes(index))),
      ...[1, 1, 0].flatMap((step) => field(step, 4)),
      ...[0, 1].flatMap((place) => field(place, 2)),
    ];
    return new Uint8Array(Math.ceil(bits.length / 8)).map((_, at) =>
      bits.slice(at * 8, at * 8 + 8).reduceRight((byte, bit) => byte * 2 + bit, 0),
    );
  });
  return concat([Uint8Array.of(0x74, 6, directions.length), u32s(1, 1, 0).finish(), withOffsets(15, streams)]);
}

/** One tile of one block of runs. */
export const dt1File = (runs: number[]) =>
  concat([
    u32s(7, 6)
      .zeros(260)
      .u32(1)
      .u32(276)
      .zeros(72)
      .u32(372)
      .u32(20 + runs.length)
      .u32(1)
      .zeros(12)
      .finish(),
    u32s(0, 0).u16(0x2005).u32(runs.length).u16(0).u32(20).bytes(runs).finish(),
  ]);

/** Frames of one packed row each, which fills the canvas. */
export function grpFile(width: number, rows: number[][]) {
  const file = new ByteBuilder().u16(rows.length).u16(width).u16(1);
  let offset = 6 + 8 * rows.length;
  for (const { length } of rows) {
    file.bytes([0, 0, width, 1]).u32(offset);
    offset += 2 + length;
  }
  for (const codes of rows) file.u16(2).bytes(codes);
  return file.finish();
}

/** One list of a CEL or CL2. */
export const celFile = (frames: ArrayLike<number>[]) =>
  concat([
    u32s(frames.length).finish(),
    withOffsets(
      4,
      frames.map((frame) => Uint8Array.from(frame)),
      true,
    ),
  ]);

export const celLists = (lists: Uint8Array[]) => withOffsets(0, lists);

/** The header of a frame that has no row 32. */
export const LOW_FRAME = [10, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/** One frame, with the parts from back to front for each direction. */
export function cofFile(parts: number[], orders: number[][], translucent: number[] = []) {
  const file = new ByteBuilder().bytes([parts.length, 1, orders.length, 20]).zeros(20).u32(128);
  for (const part of parts) file.bytes([part, 1, 1, Number(translucent.includes(part)), 0]).bytes(utf8('hth\0'));
  return file.u8(1).bytes(orders.flat()).finish();
}

/** Sprites for `cofFile([0, 1], …)` under the name `xx/cof/xxnuhth.cof`. */
export const COF_SPRITES = {
  'xx/hd/xxhdlitnuhth.dc6': dc6File([[{ width: 1, height: 1, y: 1, codes: [1, 9, 0x80] }]]),
  'xx/tr/xxtrlitnuhth.dcc': dccFile([[1, 2]]),
};

export const SPRITE_SAMPLES: [string, Uint8Array<ArrayBuffer>][] = [
  ['dc6', dc6File([[{ width: 2, height: 2, codes: [2, 1, 0, 0x80, 0x81, 1, 3, 0x80] }]])],
  [
    'dcc',
    dccFile([
      [1, 2],
      [3, 4],
    ]),
  ],
  ['dt1', dt1File([1, 2, 1, 2, 0, 0, 0, 1, 3])],
  ['cof', cofFile([0, 1], [[1, 0]])],
  ['grp', grpFile(4, Array(17).fill([0x81, 0x42, 1, 1, 2]))],
  ['cel', celFile([[0xff, 1, 1, 2, 2, 3, 2, 4, 5]])],
  ['cl2', celLists(Array(2).fill(celFile([[...LOW_FRAME, 92, 0xbd, 1, 0xfe, 2, 3]])))],
];

/** What the samples need around them. A COF finds its sprites by its own name. */
export const spriteSurroundings = (id: string) =>
  SPRITE_SAMPLES.some(([own]) => own === id) && {
    path: id === 'cof' ? 'xx/cof/xxnuhth.cof' : 'folder/a.bin',
    siblings: { ...COF_SPRITES, 'a.pal': BARE_PAL },
  };
