import { expect, test } from 'vitest';
import { concat, utf8 } from '../../../bytes/arrays';
import { Pose } from '../../../model/scene/pose';
import { blp2File } from '../../../testing/asset-files';
import { contextOf, decodeAs } from '../../../testing/assets';
import { mdxAttachment, mdxFile, mdxNode, mdxTrack } from '../../../testing/game-models';
import { gltfErrors, largestGap } from '../../../testing/gltf';
import { encodeGlb } from '../../../workspace/convert/glb';
import { mdx } from '.';

/** The triangle's first corner in the file's axes and units, or nothing while it is hidden. */
async function cornerOf(file, sequence: string, time: number) {
  const { shape } = await decodeAs('scene', file);
  const pose = new Pose(shape).set(
    shape.motions.find(({ name }) => name === sequence),
    time,
  );
  const node = shape.nodes.findIndex(({ mesh }) => mesh === 0);
  const corners: number[][] = [];
  pose.visitVertices(node, ([x, y, z]) => corners.push([z * 50, x * 50, y * 50]));
  return pose.isShown[node] ? corners[0] : undefined;
}

const moved = (...tracks) => mdxFile({ helpers: [mdxNode('a', 0, 0, ...tracks)], alpha: new Uint8Array() });
const along = (interpolation: number, keys: number[][], global?: number) =>
  moved(
    mdxTrack(
      'KGTR',
      interpolation,
      keys.map(([time, ...xs]) => [time, ...xs.flatMap((x) => [x, 0, 0])]),
      global,
    ),
  );

// biome-ignore format: one case on each line
test.each([
  ['a step', along(0, [[0, 1], [1000, 9]]), 'Walk', 0.5, [1, 0, 0]],
  ['keys out of order', along(1, [[1000, 9], [0, 1]]), 'Walk', 0.5, [5, 0, 0]],
  ['a jump', along(1, [[0, 0], [500, 10], [500, 50], [1000, 50]]), 'Walk', 0.25, [5, 0, 0]],
  ['a Hermite curve', along(2, [[0, 0, 0, 80], [1000, 0, 0, 0]]), 'Walk', 0.5, [10, 0, 0]],
  ['a Bézier curve', along(3, [[0, 0, 0, 80], [1000, 0, 0, 0]]), 'Walk', 0.5, [30, 0, 0]],
  ["another sequence's keys", along(1, [[0, 1], [1000, 9]]), 'Stand', 0.5, [0, 0, 0]],
  ['a global sequence', along(1, [[0, 0], [400, 8]], 0), 'Stand', 0.9, [2, 0, 0]],
  ['a turn about the pivot', moved(mdxTrack('KGRT', 1, [[0, 0, 0, 1, 1]])), 'Walk', 0, [100, -100, 0]],
])('%s', async (_, file, sequence, time, corner) => {
  expect(largestGap(await cornerOf(file, sequence, time), corner)).toBeLessThan(0.02);
  expect(await gltfErrors(await encodeGlb((await decodeAs('scene', file)).shape))).toEqual([]);
});

test('a geoset is hidden until it fades in, and a .glb has it only if the chosen sequence starts with it', async () => {
  const file = mdxFile({
    alpha: mdxTrack('KGAO', 1, [
      [400, 0],
      [600, 1],
    ]),
  });
  const shown = await Promise.all([0.3, 0.5, 0.9].map((time) => cornerOf(file, 'Walk', time)));
  expect(shown.map(Boolean)).toEqual([false, true, true]);
  for (const [sequence, hasMesh] of [
    [undefined, true],
    ['Walk', false],
  ] as const) {
    const { shape } = await decodeAs('scene', file, { settings: { sequence } });
    expect(Buffer.from(await encodeGlb(shape)).includes('"meshes"')).toBe(hasMesh);
  }
});

test('the team colour shows through a texture, which is found under another extension above the model', async () => {
  const siblings = { 'mod/TEXTURES/a.dds': blp2File([3, 8, 0], 2, 1, [[1, 2, 3, 255, 1, 2, 3, 0]]) };
  const { shape, warnings } = await decodeAs('scene', mdxFile(), {
    path: 'mod/units/a.mdx',
    siblings,
    settings: { team: 'teal' },
  });
  expect([warnings, [...shape.textures[0].bitmap.rgba]]).toEqual([[], [3, 2, 1, 255, 0x1c, 0xe6, 0xb9, 255]]);
});

test('damage costs only its own part', async () => {
  const { shape, warnings } = await decodeAs('scene', mdxFile({ indices: [0, 1, 7] }));
  expect([shape.meshes, warnings[0]]).toEqual([
    [],
    'the geoset 0 is left out: a triangle uses vertex 7, but there are 3',
  ]);
  const endless = await decodeAs('scene', concat([mdxFile(), utf8('WHAT'), Uint8Array.of(0xf8, 0xff, 0xff, 0xff)]));
  expect([endless.shape.meshes.length, endless.warnings[0]]).toEqual([1, 'the file ends inside its chunk WHAT']);
  await expect(decodeAs('scene', mdxFile().with(13, 5))).rejects.toThrow('has version 1312');
});

test('it names its textures and the models of its attachments', async () => {
  const file = mdxFile({ extra: concat([mdxAttachment('Units\\b.mdl'), mdxAttachment('\x01junk')]) });
  expect((await mdx.references(file, contextOf())).map(({ path }) => path)).toEqual([
    'Textures\\a.blp',
    'Units\\b.mdx',
  ]);
});
