import { readFileSync } from 'node:fs';
import { prose, seededRandom } from '../../src/testing/random';

const STOCK_SIZE = 4 * 2 ** 20;

function palettedPicture(): Uint8Array {
  const random = seededRandom(3);
  const pixels = new Uint8Array(STOCK_SIZE);
  for (let at = 0; at < pixels.length;) {
    const run = 1 + random(5);
    pixels.fill(random(4) === 0 ? 0 : (pixels[Math.max(0, at - 256)] + random(24)) & 0xff, at, at + run);
    at += run;
  }
  return pixels;
}

function machineCode(): Uint8Array {
  const program = readFileSync(process.execPath);
  const start = program.length >> 3;
  return new Uint8Array(program.subarray(start, start + STOCK_SIZE));
}

/** `count` different contents of 1 KiB up to `maxKiB`: equal parts text, machine code and paletted picture. */
export function contents(count: number, maxKiB: number): Uint8Array[] {
  const random = seededRandom(7);
  const stocks = [prose(STOCK_SIZE), machineCode(), palettedPicture()];
  return Array.from({ length: count }, (_, index) => {
    const length = (1 + random(maxKiB)) * 1024;
    const start = random(STOCK_SIZE - length);
    return stocks[index % stocks.length].subarray(start, start + length);
  });
}
