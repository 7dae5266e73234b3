import { expect, test } from 'vitest';
import { samplePart, visiblePart } from './large-pictures';

const PICTURE = { width: 8192, height: 8192 };
const ROOM = { width: 800, height: 600 };

test.each([
  [[144, 44, 1 / 16, 1], { left: 0, top: 0, width: 8192, height: 8192, step: 16 }],
  [[144, 44, 1 / 16, 2], { left: 0, top: 0, width: 8192, height: 8192, step: 8 }],
  [[-1001, -32_400, 4, 1], { left: 250, top: 8100, width: 201, height: 92, step: 1 }],
  [[-101, 0, 1 / 4, 1], { left: 404, top: 0, width: 3200, height: 2400, step: 4 }],
])('at %j the part in sight is %j', ([left, top, zoom, ratio], part) => {
  expect(visiblePart(PICTURE, ROOM, left, top, zoom, ratio)).toEqual(part);
});

test('a part has the exact pixels when enlarged, and their mean when reduced', () => {
  const bitmap = { width: 3, height: 1, rgba: Uint8Array.of(10, 0, 0, 255, 30, 0, 0, 255, 77, 1, 2, 0) };
  expect([...samplePart(bitmap, { left: 1, top: 0, width: 2, height: 1, step: 1 }).rgba]).toEqual([
    30, 0, 0, 255, 77, 1, 2, 0,
  ]);
  expect([...samplePart(bitmap, { left: 0, top: 0, width: 3, height: 1, step: 2 }).rgba]).toEqual([
    20, 0, 0, 255, 77, 1, 2, 0,
  ]);
});
