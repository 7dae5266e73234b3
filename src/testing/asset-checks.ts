import { expect } from 'vitest';
import { loadEncoder } from '../codecs/text';
import type { Decoded } from '../model/asset';
import type { Picture } from '../model/shapes/picture';
import type { Table } from '../model/shapes/table';
import type { Text } from '../model/shapes/text';
import { rowsOfTable } from './assets';

const linesOf = (bytes: Buffer) => bytes.toString(bytes[0] === 0xff ? 'utf16le' : 'latin1').split(/\r\n?|\n/);
/** What is the same in every encoding, and with or without quotes. */
const lettersOf = (text: unknown) => `${text ?? ''}`.replace(/[^A-Za-z]/g, '');
const sizeOf = ({ frames: [[{ width, height }]] }: Picture) => [width, height];

async function textGivesItsBytesBack({ shape: { text, encoding } }: Decoded<Text>, bytes: Buffer) {
  if (!encoding) return;
  const encoded = encoding === 'utf-16le' ? Buffer.from(text, 'utf16le') : (await loadEncoder(encoding))(text);
  const mark = bytes.subarray(0, bytes.length - (encoded?.length ?? 0)).toString('hex');
  expect(['', 'fffe', 'efbbbf']).toContain(mark);
  expect(bytes.subarray(mark.length / 2).equals(encoded)).toBe(true);
}

function tabTableHasEveryCell({ shape, warnings }: Decoded<Table>, bytes: Buffer) {
  if (warnings?.length) return;
  const wordsOf = (cells: unknown[]) =>
    cells
      .map((cell) => lettersOf(cell).replace(/^[Ee]$/, ''))
      .join('\t')
      .trimEnd();
  const lines = linesOf(bytes).filter((line) => line.trim() !== '' && line !== '\x1a');
  expect(rowsOfTable(shape).slice(1).map(wordsOf)).toEqual(lines.slice(1).map((line) => wordsOf(line.split('\t'))));
}

function hashTableHasEveryKey({ shape: { columns } }: Decoded<Table>, bytes: Buffer) {
  if (columns.length !== 2) return;
  const keys = Array.from(columns[0].cells, String);
  expect(keys.filter((key) => key.includes('\n'))).toEqual([]);
  if (!/^\d+$/.test(keys[0])) return;
  expect(keys.map(Number)).toEqual(
    linesOf(bytes)
      .flatMap((line) => /^\s*#?(\d+)\s*#/.exec(line)?.[1] ?? [])
      .map(Number),
  );
}

function tagTableHasEveryLine({ shape }: Decoded<Table>, bytes: Buffer) {
  const lines = linesOf(bytes).filter((line) => !/^(?:\xef\xbb\xbf)?\s*(?:#|\/\/|$)/.test(line));
  expect(rowsOfTable(shape).slice(1).map(lettersOf)).toEqual(lines.map(lettersOf));
}

function spriteHasNoMagenta({ shape }: Decoded<Picture>, bytes: Buffer) {
  const indexed = shape.frames.slice(0, bytes.readUInt16LE(4));
  expect(indexed.some(([{ rgba }]) => new Uint32Array(rgba.buffer).includes(0xffff00ff))).toBe(false);
}

function bitmapHasItsPixels({ shape }: Decoded<Picture>, bytes: Buffer) {
  if (bytes.toString('latin1', 0, 2) !== 'BM') return;
  const [width, height, depth] = [bytes.readInt32LE(18), bytes.readInt32LE(22), bytes.readUInt16LE(28) / 8];
  expect(sizeOf(shape)).toEqual([width, Math.abs(height)]);
  if (bytes.readUInt32LE(30) !== 0 || height < 0 || (depth !== 1 && depth !== 3)) return;
  const expected = Buffer.alloc(width * height * 4, 0xff);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const row = height - 1 - Math.floor(pixel / width);
    const at = bytes.readUInt32LE(10) + row * Math.ceil((width * depth) / 4) * 4 + (pixel % width) * depth;
    const colour = depth === 1 ? 14 + bytes.readUInt32LE(14) + bytes[at] * 4 : at;
    expected.writeUIntBE(bytes.readUIntLE(colour, 3), pixel * 4, 3);
  }
  expect(expected.equals(shape.frames[0][0].rgba)).toBe(true);
}

/**
 * Checks of a decoded file against its bytes that share no code with its decoder, by the format's id and the shape,
 * or by the shape alone.
 */
export const VALUE_CHECKS = {
  text: textGivesItsBytesBack,
  // Its own tests compile the source again, and compare the instructions.
  'lua text': ({ shape }: Decoded<Text>) => expect(shape.text).not.toContain('\x1bLua'),
  'tab-table table': tabTableHasEveryCell,
  'hash-table table': hashTableHasEveryKey,
  'tags table': tagTableHasEveryLine,
  'spr picture': spriteHasNoMagenta,
  'bmp picture': bitmapHasItsPixels,
  'blp picture': ({ shape }: Decoded<Picture>, bytes: Buffer) =>
    expect(sizeOf(shape)).toEqual([bytes.readUInt32LE(12), bytes.readUInt32LE(16)]),
  'gat picture': ({ shape }: Decoded<Picture>, bytes: Buffer) =>
    expect(sizeOf(shape)).toEqual([bytes.readUInt32LE(6), bytes.readUInt32LE(10)]),
};
