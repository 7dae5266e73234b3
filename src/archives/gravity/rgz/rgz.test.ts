import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { type Bytes, concat, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { MiB } from '../../../bytes/limits';
import { memorySource } from '../../../bytes/source';
import { Bid, HEAD_SIZE } from '../../../model/format';
import { openWith } from '../../../testing/archives';
import { noise, prose } from '../../../testing/random';
import { writeWith } from '../../../testing/writers';
import { rgz } from '.';
import { RecordScanner } from './records';

const gzip = (...pieces: Uint8Array[]) => new Uint8Array(gzipSync(concat(pieces), { level: 1 }));
const record = (type: string, name: string) => utf8(`${type}${String.fromCharCode(name.length + 1)}${name}\0`);
const file = (name: string, content: Uint8Array) =>
  new ByteBuilder().bytes(record('f', name)).u32(content.length).bytes(content).finish();
const END = record('e', 'end');
const bid = (bytes: Bytes) =>
  rgz.probe({ name: 'x.rgz', source: memorySource(bytes), head: bytes.subarray(0, HEAD_SIZE) });

test.each([
  ['text', utf8('for those who read '.repeat(30))],
  ['a tar file', concat([utf8('data/'), new Uint8Array(1019)])],
  ['nothing', new Uint8Array()],
])('a gzip of %s is not claimed', async (_, content) => {
  expect(await bid(gzip(content))).toBe(Bid.none);
});

test('the writer makes each folder before its first use', async () => {
  const files = ['a/b/one', 'a/two'].map((path) => ({ path, bytes: utf8(path) }));
  const written = await writeWith('rgz', files as never);
  const folders = [record('d', 'a'), record('d', 'a\\b')];
  const records = [...folders, file('a\\b\\one', files[0].bytes), file('a\\two', files[1].bytes), END];
  expect(new Uint8Array(gunzipSync(written))).toEqual(concat(records));
});

test('records are found wherever the chunks end', () => {
  const stream = concat([record('d', 'a'), file('a\\one', prose(9)), file('two', prose(0)), END, noise(9)]);
  for (let size = 1; size <= stream.length; size++) {
    const scanner = new RecordScanner();
    for (let at = 0; at < stream.length; at += size) scanner.take(stream.subarray(at, at + size));
    expect([scanner.offsets, [...scanner.toEntries().sizes], scanner.hasEnded]).toEqual([[16, 35], [9, 0], true]);
  }
});

test('a stream of several chunks, with padding after it, opens', async () => {
  const bytes = concat([gzip(file('zeros', new Uint8Array(9 * MiB)), file('last', prose(99)), END), new Uint8Array(5)]);
  const { archive, read } = await openWith(rgz, bytes, 'x');
  expect([archive.warnings, await read(1)]).toEqual([[], prose(99)]);
});

test('a cut file keeps its whole entries, and offers the start of the cut one', async () => {
  const bytes = gzip(file('whole', prose(500)), file('cut', noise(5000)), file('lost', prose(9)), END);
  const { archive, paths, read } = await openWith(rgz, bytes.subarray(0, 3000), 'x');
  expect([paths(), archive.loss]).toEqual([['whole', 'cut'], expect.stringContaining('cut short')]);
  expect(await read(0)).toEqual(prose(500));
  const { partial } = await read(1).catch((error) => error);
  expect(partial).toEqual(noise(5000).subarray(0, Math.max(2000, partial.length)));
});

test('a wrong checksum or an unknown record fails the archive', async () => {
  const bytes = gzip(file('a', prose(500)), END);
  await expect(openWith(rgz, bytes.with(-8, ~bytes[bytes.length - 8]), 'x')).rejects.toThrow('CRC-32');
  await expect(openWith(rgz, gzip(file('a', prose(5)), record('x', 'b')), 'x')).rejects.toThrow('type 0x78');
});
