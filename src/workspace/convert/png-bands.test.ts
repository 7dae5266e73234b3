import { inflateSync } from 'node:zlib';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { NODE_DEFLATER } from '../../library/node/node-deflater';
import { prose } from '../../testing/random';
import { BLOB_HOST } from '../host';
import { writePng } from './png-bands';

test.each([
  [1, 1],
  [600, 1000],
  [300_000, 2],
])('a PNG of %i x %i pixels has them, and the right sums', async (width, height) => {
  const rgba = new Uint8Array(Buffer.alloc(width * height * 4, prose(70_001)));
  const png = Buffer.from(
    await writePng({ width, height, rgba }, { ...BLOB_HOST, loadDeflater: async () => NODE_DEFLATER }),
  );
  const decoded = decode(png, { checkCrc: true });
  expect([decoded.width, decoded.height, Buffer.from(rgba).equals(decoded.data as Uint8Array)]).toEqual([
    width,
    height,
    true,
  ]);
  const data: Buffer[] = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT')
      data.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  expect(inflateSync(Buffer.concat(data))).toHaveLength(rgba.length + height);
});
