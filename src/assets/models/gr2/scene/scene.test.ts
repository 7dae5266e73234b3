import { describe, expect, test } from 'vitest';
import { sampleModel, sampleRoot } from '../../../../../samples/granny/model';
import {
  array,
  type Fields,
  floats,
  inline,
  integer,
  numberArray,
  references,
  writeGr2,
} from '../../../../../samples/granny/writer';
import { gltfErrors, largestGap, loadGlb } from '../../../../testing/gltf';
import { fieldsAt, PLAIN, sceneOf } from '../../../../testing/models';
import { encodeGlb } from '../../../../workspace/convert/glb';
import { toPng } from '../../../../workspace/convert/png';

const FIRST_TRACK = 'Animations.0.TrackGroups.0.TransformTracks.0';

function changed(path: string, members: Fields, root = sampleRoot()) {
  Object.assign(fieldsAt(root, path), members);
  return root;
}

const posed = async (root: Fields) => (await loadGlb(await encodeGlb((await sceneOf(root)).shape))).pose;

test('both byte orders and pointer sizes give the same scene', async () => {
  const dialects = [true, false].flatMap((littleEndian) =>
    ([4, 8] as const).map((pointerSize) => ({ littleEndian, pointerSize })),
  );
  const scenes = await Promise.all(dialects.map((dialect) => sceneOf(sampleModel(dialect))));
  expect(scenes[0].warnings).toEqual([]);
  expect(scenes[0].shape.meshes.map(({ name }) => name)).toEqual(['Cloth', 'Foot', 'Shaft', 'Finial']);
  expect(new Set(scenes.map((scene) => JSON.stringify(scene))).size).toBe(1);
});

describe('as glTF', () => {
  test('the sample is valid, upright, in metres, and moves', async () => {
    const glb = await encodeGlb((await sceneOf(sampleModel())).shape);
    expect(await gltfErrors(glb)).toEqual([]);
    const { animations, pose } = await loadGlb(glb);
    expect(animations.map(({ name, duration }) => [name, duration])).toEqual([
      ['Breeze', 3],
      ['Gale', 1],
    ]);
    const { min, max } = pose();
    expect(
      largestGap(
        [min, max],
        [
          [-0.24, 0, -0.24],
          [1.5, 2.44, 0.24],
        ],
      ),
    ).toBeLessThan(1e-5);
    expect(largestGap(pose(0, 0).bonePositions, pose(0, 1.5).bonePositions)).toBeGreaterThan(0.05);
  });

  test.each([
    ['Y up', [1, 0, 0], [0, 1, 0], [0, 0, 1], [1.5, 0.24, 2.44]],
    ['turned about', [-1, 0, 0], [0, 0, 1], [0, 1, 0], [0.24, 2.44, 0.24]],
    ['left-handed', [1, 0, 0], [0, 0, 1], [0, 1, 0], [1.5, 2.44, 0.24]],
  ])('axes that are %s are followed', async (_, right, up, back, corner) => {
    const axes = { RightVector: floats(...right), UpVector: floats(...up), BackVector: floats(...back) };
    expect(largestGap((await posed(changed('ArtToolInfo', axes)))().max, corner)).toBeLessThan(1e-5);
  });

  test("a motion counts from its own group's placement", async () => {
    const InitialPlacement = { transform: [0, 0, 50, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 1] };
    const pose = await posed(changed('Animations.0.TrackGroups.0', { InitialPlacement }));
    expect([pose().min[1], pose(0).min[1]]).toEqual([expect.closeTo(0), expect.closeTo(0.5)]);
  });

  test('a file with nothing in it is valid too', async () => {
    expect(await gltfErrors(await encodeGlb((await sceneOf({ FromFileName: 'empty' })).shape))).toEqual([]);
  });
});

describe('curves', () => {
  const withPosition = (curve: Fields) => changed(FIRST_TRACK, { PositionCurve: inline(curve) });
  const packed = (form: string, data: Fields): Fields => ({
    CurveData: { as: 'variant', object: { [`CurveDataHeader_${form}`]: inline({ Degree: integer(1) }), ...data } },
  });

  test.each([
    [0, [100, 100, 300, 300]],
    [1, [50, 99, 200, 300]],
    [2, [12.5, 49.005, 112.5, 200]],
  ])('of degree %d', async (degree, expected) => {
    const Controls = numberArray(
      'f32',
      [0, 100, 300, 300].flatMap((x) => [x, 0, 0]),
    );
    const pose = await posed(
      withPosition({ Degree: integer(degree), Knots: numberArray('f32', [0, 1, 2, 3]), Controls }),
    );
    const found = [0.5, 0.99, 1.5, 2].map((time) => pose(0, time).bonePositions[1][0] * 100);
    expect(largestGap(found, expected)).toBeLessThan(0.05);
  });

  test('packed into whole numbers', async () => {
    const curve = packed('D3K8uC8u', {
      // The upper half of the float 10.
      OneOverKnotScaleTrunc: { numbers: [0x4120], as: 'u16' },
      ControlScales: floats(1, 2, 3),
      ControlOffsets: floats(-5, 0, 5),
      KnotsControls: numberArray('u8', [0, 30, 0, 0, 0, 10, 20, 30]),
    });
    const { times, values } = (await sceneOf(withPosition(curve))).shape.motions[0].tracks[3];
    expect([[...times], [...values]]).toEqual([
      [0, 3],
      [-5, 0, 5, 5, 40, 95],
    ]);
  });

  test('of an unknown form fail alone', async () => {
    const root = withPosition(packed('D9I3K8uC8u', {}));
    fieldsAt(root, 'Animations.0.TrackGroups.0').TransformTracks = array([fieldsAt(root, FIRST_TRACK)]);
    const { shape, warnings } = await sceneOf({ ...root, Animations: references([fieldsAt(root, 'Animations.0')]) });
    expect(warnings).toEqual([
      'in "Breeze", the translation of "Cloth 1" stays still: curves of the form D9I3K8uC8u are not supported',
    ]);
    expect(shape.motions[0].tracks.slice(3).map(({ property }) => property)).toEqual(['rotation', 'scale']);
  });
});

describe('files that belong together', () => {
  const { Animations, ...figure } = sampleRoot();
  const model = writeGr2(figure, PLAIN);
  const animationOf = (root: Fields) => writeGr2({ Animations: references([fieldsAt(root, 'Animations.1')]) }, PLAIN);
  const animation = animationOf({ Animations });
  const stray = animationOf(
    changed('Animations.1.TrackGroups.0', { TransformTracks: array([{ Name: 'Cloth 1' }, { Name: 'Tail' }]) }),
  );
  const siblings = {
    'data/model/3dmob/banner_7.gr2': model,
    'data/model/3dmob/other_8.gr2': model,
    'data/model/3dmob_bone/7_Move.GR2': animation,
    'data/model/3dmob_bone/7_attack.gr2': animation,
    'data/model/3dmob_bone/7_stray.gr2': stray,
    'data/model/3dmob_bone/8_dead.gr2': animation,
    'npc/flag/broken.gr2': model.subarray(0, 200),
    'npc/flag/flag.gr2': model,
    'npc/flag/flag_lod.gr2': model,
    'npc/flag/run.gr2': animation,
  };
  const open = (path: keyof typeof siblings, settings = {}) => sceneOf(siblings[path], { path, siblings, settings });

  test.each([
    ['data/model/3dmob/banner_7.gr2', 'banner_7', ['7_attack', '7_Move']],
    ['data/model/3dmob_bone/8_dead.gr2', 'other_8', ['8_dead']],
    ['npc/flag/flag.gr2', 'flag', ['run']],
    ['npc/flag/run.gr2', 'flag', ['run']],
  ] as const)('%s shows %s with %j', async (path, name, motions) => {
    const { shape, warnings } = await open(path);
    expect([shape.nodes[0].name, shape.motions.map((motion) => motion.name), warnings]).toEqual([name, motions, []]);
  });

  test('the user can choose another model', async () => {
    const { shape, settings } = await open('npc/flag/run.gr2', { model: 'npc/flag/flag_lod.gr2' });
    expect([shape.nodes[0].name, settings?.[0].value]).toEqual(['flag_lod', 'npc/flag/flag_lod.gr2']);
  });

  test('among many animation files, the user can choose any', async () => {
    const many = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`move${index}.gr2`, animation]));
    const { shape } = await sceneOf(model, { siblings: many, settings: { animations: 'move29.gr2' } });
    expect(shape.motions.map(({ name }) => name)).toEqual(['move29']);
  });

  test('an animation that fits no model says what it needs', async () => {
    const { shape, warnings } = await open('data/model/3dmob_bone/7_stray.gr2');
    expect([shape.meshes, warnings]).toEqual([[], [expect.stringContaining('Open it together with the model')]]);
  });

  test('a texture is found by its name, first beside the model', async () => {
    const root = changed('Textures.0', { FromFileName: 'D:\\Art\\Cloth (new).tif', Images: array([]) });
    const picture = (red: number) => toPng({ width: 1, height: 1, rgba: Uint8Array.of(red, 0, 0, 255) });
    const pictures = { 'far/cloth (new).png': picture(1), 'near/CLOTH (new).png': picture(2) };
    const { shape } = await sceneOf(root, { path: 'near/flag.gr2', siblings: pictures });
    expect(shape.textures[0].bitmap.rgba[0]).toBe(2);
    expect((await sceneOf(root)).warnings).toEqual([expect.stringMatching(/"Cloth \(new\).tif".*Open it together/)]);
  });
});
