import { expect, test } from 'vitest';
import { sampleRoot } from '../../../../../samples/granny/model';
import { type Fields, integer, numberArray } from '../../../../../samples/granny/writer';
import { ByteBuilder } from '../../../../bytes/builder';
import { rowsOfPixels } from '../../../../testing/assets';
import { fieldsAt, sceneOf } from '../../../../testing/models';
import { synthesize } from './synthesis';

function withTexture(encoding: number, width: number, height: number, pixels: ArrayLike<number>, more: Fields = {}) {
  const root = sampleRoot();
  const sizes = { Encoding: integer(encoding), Width: integer(width), Height: integer(height) };
  Object.assign(fieldsAt(root, 'Textures.0'), sizes, { SubFormat: more.SubFormat ?? integer(0) });
  Object.assign(fieldsAt(root, 'Textures.0.Layout'), more);
  const level = { Stride: more.Stride ?? integer(0), Pixels: numberArray('u8', pixels) };
  Object.assign(fieldsAt(root, 'Textures.0.Images.0.MIPLevels.0'), level);
  return sceneOf(root);
}

const rowsOf = async (scene: ReturnType<typeof sceneOf>) => rowsOfPixels((await scene).shape.textures[0].bitmap);

/** Planes whose arithmetic streams are zeros. `fields` are a value and its count of bits each. */
function waveletOf(planes: [number, number][][]) {
  const builder = new ByteBuilder().u32(0);
  for (const fields of planes) {
    const bits = fields.flatMap(([value, count]) => Array.from({ length: count }, (_, bit) => (value >> bit) & 1));
    const bytes = new Uint8Array(Math.ceil(bits.length / 8));
    bits.forEach((bit, at) => {
      bytes[at >> 3] |= bit << (at & 7);
    });
    builder.u32(4).u32(bytes.length).u32(0).bytes(bytes);
  }
  return builder.finish();
}

const flatBand = (value: number): [number, number][] => [
  [1, 1],
  [value, 16],
];
/** Four levels of filters shrink the base band to a sixteenth. */
const flatPlane = (value: number) => [
  ...flatBand(value * 16),
  ...Array.from({ length: 12 }, (): [number, number][] => [[1, 16], ...flatBand(0)]).flat(),
];

test('a wavelet picture is mixed from its planes, and cropped', async () => {
  const rows = await rowsOf(withTexture(3, 120, 113, waveletOf([100, 40, -20, 200].map(flatPlane))));
  expect(rows.length).toBe(113);
  expect([...new Set(rows)]).toEqual([Array(120).fill('875f4bc8').join(' ')]);
});

test('a wavelet stream that would never end spoils only its texture', async () => {
  const endless: [number, number][] = [...flatBand(0), [1, 16], [0, 1], [0, 16], [0, 6], [0, 8]];
  const { shape, warnings } = await withTexture(3, 32, 32, waveletOf([endless, endless, endless, endless]));
  expect(warnings).toEqual([expect.stringMatching(/^the texture "banner.png" is left out: .*never end/)]);
  expect([shape.meshes.length, shape.textures.length]).toEqual([4, 0]);
});

test('a thin wavelet picture counts by the tiles that it takes', async () => {
  const { warnings } = await withTexture(3, 2_000_000, 1, waveletOf([0, 0, 0, 0].map(flatPlane)));
  expect(warnings).toEqual([expect.stringContaining('wavelet pixels is 32,000,000, above the limit')]);
});

test('the short filter splits a value by its detail', () => {
  const bands = [[100], [11], [0], [0]].map((band) => Int16Array.from(band));
  expect([...synthesize(bands[0], bands.slice(1), 1, 1)]).toEqual([106, 95, 106, 95]);
});

test('a small wavelet picture is plain', async () => {
  expect(await rowsOf(withTexture(3, 2, 1, [1, 2, 3, 4, 5, 6, 7, 8]))).toEqual(['01020304 05060708']);
});

test('raw pixels follow their layout and stride', async () => {
  const layout: Fields = {
    BytesPerPixel: integer(2),
    ShiftForComponent: { numbers: [11, 5, 0, 0], as: 'i32' },
    BitsForComponent: { numbers: [5, 6, 5, 0], as: 'i32' },
    Stride: integer(4),
  };
  expect(await rowsOf(withTexture(1, 1, 2, [0, 0xf8, 9, 9, 0x1f, 0], layout))).toEqual(['ff0000ff', '0000ffff']);
});

test.each([
  [0, '000000ff'],
  [1, '00000000'],
])('S3TC of kind %d', async (kind, pixel) => {
  expect(await rowsOf(withTexture(2, 1, 1, [0, 0, 255, 255, 3, 0, 0, 0], { SubFormat: integer(kind) }))).toEqual([
    pixel,
  ]);
});
