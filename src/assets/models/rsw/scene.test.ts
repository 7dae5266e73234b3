import { describe, expect, test } from 'vitest';
import { concat, utf8 } from '../../../bytes/arrays';
import { open } from '../../../index';
import { linksFrom } from '../../../library/links';
import { UNWATCHED } from '../../../model/job';
import { firstPose, Pose } from '../../../model/scene/pose';
import type { Scene } from '../../../model/shapes/scene';
import { bmpFile, gatFile } from '../../../testing/asset-files';
import { decodeAs, rowsOfPixels, rowsOfTable } from '../../../testing/assets';
import { gltfErrors, largestGap } from '../../../testing/gltf';
import { gndFile, rsmFile, rswFile } from '../../../testing/ragnarok-world';
import { boxOf } from '../../../testing/scenes';
import { archiveOf, drop } from '../../../testing/workspace';
import { readZip } from '../../../testing/zip';
import { encodeGlb } from '../../../workspace/convert/glb';
import { METRES_PER_UNIT } from '../common/ragnarok-scene';

const FILES = {
  'data/town.gnd': gndFile(0x107),
  'data/town.gat': gatFile(
    4,
    [0, 0, 1, 3, 1, 1, 1, 1].map((type) => [0, type]),
  ),
  'data/model/hut.rsm': rsmFile(0x104),
  // A red pixel and a magenta one.
  'data/texture/wall.bmp': bmpFile(2, 1, 24, [0, 0, 200, 255, 0, 255, 0, 0]),
  'data/texture/grass.bmp': bmpFile(1, 1, 24, [0, 200, 0, 0]),
};

const sceneOf = (bytes: Uint8Array<ArrayBuffer>, more = {}) =>
  decodeAs('scene', bytes, { path: 'data/town.rsw', siblings: FILES, ...more });
const gap = (pose: Pose, box: number[], node = 0) => largestGap(boxOf(pose, node, METRES_PER_UNIT), box);
const nodeNamed = ({ nodes }: Scene, name: string) => nodes.findIndex((node) => node.name === name);

describe('a model', () => {
  test.each([0x101, 0x102, 0x103, 0x104, 0x105, 0x106, 0x202, 0x203])(
    'of version %i stands upright and turns',
    async (version) => {
      const { shape, warnings } = await sceneOf(rsmFile(version));
      const [west, east] = version < 0x200 ? [-1, 1] : [0, 2];
      expect(gap(firstPose(shape), [west, 0, 0, east, 4, 0])).toBeLessThan(1e-4);
      expect(gap(new Pose(shape).set(shape.motions[0], 1), [west, 0, 0, west, 4, 2])).toBeLessThan(1e-4);
      expect([rowsOfPixels(shape.textures[0].bitmap), warnings]).toEqual([['c80000ff c8000000'], []]);
      expect(shape.materials[0].textureMotion?.offsetU?.values).toEqual(
        version === 0x203 ? Float32Array.of(0, 1) : undefined,
      );
    },
  );

  test('keeps the shear of a node', async () => {
    const { shape } = await sceneOf(rsmFile(0x202, 'wall.bmp', [1, 0, 0.5, 2, 1, 0, 0, 1, -1], false));
    expect(gap(firstPose(shape), [0, 0, -1, 8, 4, 0])).toBeLessThan(1e-3);
  });

  test('finds a texture in an extracted folder, or beside it', async () => {
    const wall = FILES['data/texture/wall.bmp'];
    for (const place of ['/home/ro/data/texture/town/wall.bmp', '/home/ro/data/model/wall.bmp']) {
      const surroundings = { path: '/home/ro/data/model/hut.rsm', siblings: { [place]: wall } };
      expect((await sceneOf(rsmFile(0x104, 'town\\wall.bmp'), surroundings)).shape.textures).toHaveLength(1);
    }
  });

  test('of an unknown version, or with a false count, is refused', async () => {
    await expect(sceneOf(rsmFile(0x204))).rejects.toThrow('version 2.4');
    await expect(sceneOf(rsmFile(0x104).fill(0x7f, 31, 35))).rejects.toThrow('claims 2139062143 textures');
  });
});

test.each([
  [0x105, 16],
  [0x105, 256],
  [0x106, 256],
  [0x107, 256],
  [0x108, 256],
  [0x109, 256],
])('a ground of version %i with lightmaps of %i bytes', async (version, lightmapSize) => {
  const { shape } = await sceneOf(gndFile(version, lightmapSize));
  const [{ colours, surfaces }, water] = shape.meshes;
  expect(gap(firstPose(shape), [-10, -8, -5, 10, 0, 5])).toBeLessThan(1e-4);
  expect([surfaces[0].indices.length, ...colours!.subarray(0, 4)]).toEqual([18, 30, 20, 10, 255]);
  const { rgba } = shape.textures[shape.materials[0].lightmap!].bitmap;
  expect([...rgba.subarray(0, 4)]).toEqual(lightmapSize === 16 ? [0, 0, 0, 255] : [1, 2, 3, 200]);
  expect(water?.positions.slice(0, 3)).toEqual(version >= 0x108 ? Float32Array.of(0, 5, -5) : undefined);
});

describe('a map', () => {
  const OLD = [0x102, 0x103, 0x104, 0x105, 0x106, 0x107, 0x108, 0x109, 0x200, 0x202, 0x205].map((version) => [
    version,
    0,
    0,
  ]);
  test.each([...OLD, [0x206, 161, 0], [0x206, 170, 0], [0x206, 170, 1], [0x206, 197, 1], [0x207, 1, 5]])(
    'of version %i and build %i, with %i more bytes in a model, lists its objects',
    async (version, build, extraBytes) => {
      const { shape } = await decodeAs('table', rswFile(version, ['a\\hut.rsm'], build, extraBytes));
      expect(rowsOfTable(shape).map(([kind, , ...rest]) => [kind, ...rest.slice(0, 5)])).toEqual([
        ['kind', 'file', 'effect', 'x', 'y', 'z'],
        ['model', 'data/model/a/hut.rsm', null, 0, 0, 0],
        ['light', null, null, 1, 2, 3],
        ['sound', 'data/wav/birds.wav', null, 4, 5, 6],
        ['effect', null, 47, 7, 8, 9],
      ]);
    },
  );

  test('shows its ground first, and marks a missing and a damaged model while the others stand', async () => {
    const early: string[] = [];
    const { shape, warnings } = await sceneOf(rswFile(0x201, ['hut.rsm', 'lost.rsm', 'cut.rsm', 'HUT.RSM']), {
      siblings: { ...FILES, 'data/model/cut.rsm': rsmFile(0x104).slice(0, 200) },
      showEarly: async ({ meshes }: Scene) => void early.push(...meshes.map(({ name }) => name)),
    });
    expect(early).toEqual(['Ground']);
    expect(shape.nodes.flatMap(({ source, isMissing }) => (source ? `${source}${isMissing ? '!' : ''}` : []))).toEqual(
      ['hut.rsm', 'lost.rsm!', 'cut.rsm!', 'hut.rsm'].map((name) => `data/model/${name}`),
    );
    expect(shape.meshes.map(({ name }) => name)).toEqual([
      'Ground',
      'Water of type 1',
      'root',
      'Missing file',
      'Walkable',
      'Walkable water',
    ]);
    expect(warnings).toEqual([expect.stringMatching(/^33 files are missing: /), expect.stringContaining('cut.rsm')]);
    const pose = new Pose(shape).set(undefined, 0, new Map([['Walkable cells', true]]));
    expect(gap(pose, [-10, 0.6, 0, 0, 0.6, 5], nodeNamed(shape, 'Walkable'))).toBeLessThan(1e-4);
    expect(await gltfErrors(await encodeGlb(shape))).toEqual([]);
  });

  test('without its ground still has its models', async () => {
    const { shape, warnings } = await sceneOf(rswFile(0x201), { siblings: { 'data/model/hut.rsm': rsmFile(0x104) } });
    expect([shape.meshes.length, warnings]).toEqual([1, [expect.stringContaining('town.gnd')]]);
  });

  test('stops when it is cancelled', async () => {
    const abort = new AbortController();
    await expect(
      sceneOf(rswFile(0x201), { signal: abort.signal, showEarly: async () => abort.abort() }),
    ).rejects.toThrow('abort');
  });

  test('that is only an alias is exported as the real one with the table', async () => {
    const archive = await archiveOf('grf-200', {
      ...FILES,
      'data/town.rsw': rswFile(0x201, []),
      'data/resnametable.txt': 'town-1.rsw#town.rsw#\r\ntown-2.rsw#absent.rsw#\r\n',
    });
    const { workspace, stack } = await drop({ 'data.grf': archive });
    const { links } = await linksFrom(workspace, stack, 'DATA\\town-1.rsw', false, UNWATCHED);
    expect(links.slice(0, 3).map(({ to }) => to)).toEqual(['data/town.rsw', 'data/resnametable.txt', 'data/town.gnd']);
    await expect(linksFrom(workspace, stack, 'data/town-2.rsw', false, UNWATCHED)).rejects.toThrow('no file has');

    const chunks: Uint8Array[] = [];
    const zip = new WritableStream<Uint8Array>({ write: (chunk) => void chunks.push(chunk.slice()) });
    await (await open(new File([archive], 'data.grf'))).export(zip, { match: 'data/town-1.rsw', withNeeds: true });
    expect([...(await readZip(concat(chunks))).keys()].sort()).toEqual([
      'data/resnametable.txt',
      'data/texture/grass.bmp',
      'data/town.gat',
      'data/town.gnd',
      'data/town.rsw',
      'rummage-report.txt',
    ]);
  });

  test('needs the table of aliases where it gets a file through it, and the textures of its particles', async () => {
    const { workspace, stack } = await drop({
      'data.grf': await archiveOf('grf-200', {
        'data/town.rsw': rswFile(0x201, []),
        'data/village.gnd': gndFile(0x108),
        'data/resnametable.txt': 'town.gnd#village.gnd#\r\ntown.gat#absent.gat#\r\n',
        'data/town.gat': FILES['data/town.gat'],
        'data/luafiles514/lua files/effecttool/town.lub': utf8('x = { texture = "effect\\\\star.tga", [[smoke.bmp]] }'),
      }),
    });
    const { links } = await linksFrom(workspace, stack, 'data/town.rsw', false, UNWATCHED);
    expect(links.map(({ to, missing }) => `${to}${missing ? '!' : ''}`)).toEqual([
      'data/village.gnd',
      'data/town.gat',
      'data/resnametable.txt',
      'data/wav/birds.wav!',
      'data/luafiles514/lua files/effecttool/town.lub',
      'data/texture/effect/star.tga!',
      'data/texture/smoke.bmp!',
    ]);
  });
});
