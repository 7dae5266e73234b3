import { expect, test } from 'vitest';
import { decodeDxt } from './dxt';

const RED = [0x00, 0xf8];
const BLUE = [0x1f, 0x00];
const EACH_SELECTOR = [0b11100100, 0, 0, 0];
const decode = (kind, bytes, width = 4, height = 1) => [...decodeDxt(kind, Uint8Array.from(bytes), width, height)];
const alphasOf = (rgba) => rgba.filter((_, index) => index % 4 === 3);

test('DXT1 blends in thirds when the first colour is the greater', () => {
  expect(decode('DXT1', [...RED, ...BLUE, ...EACH_SELECTOR])).toEqual([
    255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255,
  ]);
});

test('DXT1 otherwise has a midpoint and a transparent colour', () => {
  expect(decode('DXT1', [...BLUE, ...RED, ...EACH_SELECTOR]).slice(8)).toEqual([127, 0, 127, 255, 0, 0, 0, 0]);
});

test('DXT3 reads the low nibble first and always blends in thirds', () => {
  const rgba = decode('DXT3', [0x10, 0xf8, 0, 0, 0, 0, 0, 0, ...BLUE, ...RED, ...EACH_SELECTOR]);
  expect(alphasOf(rgba)).toEqual([0, 17, 136, 255]);
  expect(rgba.slice(12, 15)).toEqual([170, 0, 85]);
});

test('DXT5 has eight grades, or six with both extremes', () => {
  const rest = [0x88, 0xc6, 0xfa, 0, 0, 0, ...RED, ...BLUE, 0, 0, 0, 0];
  expect(alphasOf(decode('DXT5', [80, 10, ...rest], 4, 2))).toEqual([80, 10, 70, 60, 50, 40, 30, 20]);
  expect(alphasOf(decode('DXT5', [10, 60, ...rest], 4, 2))).toEqual([10, 60, 20, 30, 40, 50, 0, 255]);
});

test('too few blocks and too many pixels are refused', () => {
  expect(() => decode('DXT1', [...RED, ...BLUE, ...EACH_SELECTOR], 5, 1)).toThrow('take 16 bytes');
  expect(() => decode('DXT1', [], 1 << 20, 1 << 20)).toThrow('above the limit');
});
