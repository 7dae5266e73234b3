import { crc32, deflateSync } from 'node:zlib';
import { decode, encode } from 'fast-png';
import { expect, test } from 'vitest';
import { firstBitmap } from '../../../testing/assets';
import { noise } from '../../../testing/random';

const [WIDTH, HEIGHT] = [7, 12];
const HEADER_END = 33;

test.each([3, 4].flatMap((channels) => [0, 1, 2, 3, 4].map((first) => [channels, first])))(
  'filtered rows of %i channels, from filter %i on, give what the library gives',
  async (channels, first) => {
    const rows = noise(HEIGHT * (1 + WIDTH * channels), first);
    for (let y = 0; y < HEIGHT; y++) rows[y * (1 + WIDTH * channels)] = (first + y) % 5;
    const blank = encode({ width: WIDTH, height: HEIGHT, channels, data: new Uint8Array(WIDTH * HEIGHT * channels) });
    const chunk = Buffer.concat([Buffer.from('\0\0\0\0IDAT'), deflateSync(rows), Buffer.alloc(4)]);
    chunk.writeUInt32BE(chunk.length - 12);
    chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
    const png = new Uint8Array(Buffer.concat([blank.subarray(0, HEADER_END), chunk, blank.subarray(-12)]));
    const { rgba } = await firstBitmap(png);
    expect([...rgba].filter((_, at) => at % 4 < channels)).toEqual([...decode(png).data]);
  },
);
