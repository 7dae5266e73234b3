import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { concat } from '../bytes/arrays';
import { MiB } from '../bytes/limits';
import { changedOnDisk, memorySource } from '../bytes/source';
import { countingSource } from '../testing/archives';
import { noise, prose, seededRandom } from '../testing/random';
import { inflatingSource } from './inflating-source';

// Matches reach across every block boundary, and the stream is longer than one read of it.
const unit = concat([prose(20_000), noise(9001)]);
const CONTENT = concat(
  Array.from({ length: 470 }, (_, index) => concat([unit.subarray(index * 30), noise(9000, index)])),
);
const SIZE = CONTENT.length;
const PACKED = new Uint8Array(deflateSync(CONTENT, { level: 1 }));

const matches = (bytes: Uint8Array, offset: number, length: number) =>
  Buffer.compare(bytes, CONTENT.subarray(offset, offset + length)) === 0;

test('reads that overlap in time, in any order, give the right bytes', async () => {
  const source = inflatingSource(memorySource(PACKED), SIZE);
  const random = seededRandom(1);
  const ranges = [
    [SIZE - 1, 10],
    [SIZE, 5],
    [4 * MiB - 1, 2],
    [0, SIZE],
    ...Array.from({ length: 8 }, () => [random(SIZE), random(MiB)]),
  ];
  const found = await Promise.all(ranges.map(([offset, length]) => source.read(offset, length)));
  expect(found.map((bytes, index) => matches(bytes, ranges[index][0], ranges[index][1]))).not.toContain(false);
});

test('going back starts from a checkpoint, not from the beginning', async () => {
  const offsets: number[] = [];
  const read = async (offset: number, length: number) => {
    offsets.push(offset);
    return PACKED.subarray(offset, offset + length);
  };
  const source = inflatingSource({ size: PACKED.length, read }, SIZE);
  await source.read(SIZE - 1, 1);
  offsets.length = 0;
  expect(matches(await source.read(9 * MiB, 100), 9 * MiB, 100)).toBe(true);
  expect(Math.min(...offsets)).toBeGreaterThan(PACKED.length / 2);
});

test('reading in order passes over the stream once', async () => {
  const packed = countingSource(PACKED);
  const source = inflatingSource(packed, SIZE);
  for (let offset = 0; offset < SIZE; offset += 700_001) {
    expect(matches(await source.read(offset, 700_001), offset, 700_001)).toBe(true);
  }
  expect(packed.bytesRead).toBe(PACKED.length);
});

test.each([
  ['a wrong checksum', PACKED.with(-1, PACKED[PACKED.length - 1] ^ 1), SIZE, /Adler-32/],
  ['a missing checksum', PACKED.subarray(0, -4), SIZE, /cut short/],
  ['a longer stream', PACKED, 2 * MiB, /holds more than/],
  ['a shorter stream', PACKED, SIZE + 2 * MiB, /not the stated/],
])('%s fails the read of the last byte, and no earlier one', async (_, packed, size, message) => {
  const source = inflatingSource(memorySource(packed), size);
  await expect(source.read(size - 1, 1)).rejects.toThrow(message);
  expect(matches(await source.read(MiB, 50), MiB, 50)).toBe(true);
});

test('a cut stream offers its start', async () => {
  const source = inflatingSource(memorySource(PACKED.subarray(0, 500_000)), SIZE);
  const { partial } = await source.read(0, SIZE).catch((error) => error);
  expect(partial.length).toBeGreaterThan(500_000);
  expect(matches(partial, 0, partial.length)).toBe(true);
});

test('a failed read of the file does not spoil the next', async () => {
  let reads = 0;
  const read = async (offset: number, length: number) => {
    if (++reads === 2) throw changedOnDisk();
    return PACKED.subarray(offset, offset + length);
  };
  const source = inflatingSource({ size: PACKED.length, read }, SIZE);
  await expect(source.read(SIZE - 9, 9)).rejects.toMatchObject({ kind: 'unreadable' });
  expect(matches(await source.read(SIZE - 9, 9), SIZE - 9, 9)).toBe(true);
});

test('a seek yields the thread between blocks', async () => {
  let turns = 0;
  const source = inflatingSource(memorySource(PACKED), SIZE, async () => void turns++);
  expect(matches(await source.read(3 * MiB, 9), 3 * MiB, 9)).toBe(true);
  expect(turns).toBe(3);
});
