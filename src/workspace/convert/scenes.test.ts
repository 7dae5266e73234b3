import { WebIO } from '@gltf-transform/core';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { SceneBuilder } from '../../assets/models/common/builder';
import type { Material, Mesh, Scene } from '../../model/shapes/scene';
import { gltfErrors, largestGap, loadGlb } from '../../testing/gltf';
import { madeMap, rowBitmap, sign, square, trackOf } from '../../testing/scenes';
import { encodeShape } from './conversions';
import { drawScene } from './draw-scene';
import { encodeGlb } from './glb';

describe('a scene as .glb', () => {
  test('a map is valid, and stores each mesh, picture and track once', async () => {
    const [few, many] = await Promise.all([3, 60].map((count) => encodeGlb(madeMap(count))));
    expect(await gltfErrors(many)).toEqual([]);
    const [small, { json }] = await Promise.all([few, many].map((glb) => new WebIO().binaryToJSON(glb)));
    expect(json.buffers).toEqual(small.json.buffers);
    expect([json.meshes?.length, json.nodes?.filter(({ mesh }) => mesh !== undefined).length]).toEqual([6, 65]);
    const material = (name: string) => json.materials?.find((one) => one.name === name);
    expect(material('Ground')).toMatchObject({ occlusionTexture: { texCoord: 1 }, emissiveTexture: { texCoord: 1 } });
    expect(material('Pond')).toMatchObject({
      alphaMode: 'BLEND',
      extensions: { KHR_materials_unlit: {} },
      pbrMetallicRoughness: { baseColorFactor: [0, expect.closeTo(0.1329, 4), 1, 0.5] },
    });
  });

  test('black in an added texture becomes clear', async () => {
    const root = (await new WebIO().readBinary(await encodeGlb(madeMap(0)))).getRoot();
    const glow = root.listTextures().find((texture) => texture.getName() === 'glow');
    expect([...decode(glow!.getImage()!).data]).toEqual([0, 0, 0, 0, 255, 128, 0, 255]);
  });

  test('a short loop repeats for as long as the longest lasts', async () => {
    const builder = new SceneBuilder({ name: 'Two' });
    builder.addInstance(sign(), { name: 'Fast', translation: [0, 10, 0] }, 2);
    builder.addInstance(sign(), { name: 'Slow' }, 0.8);
    const glb = await encodeGlb(builder.scene);
    const { pose, animations } = await loadGlb(glb);
    const { min, max } = pose(0, 1.1);
    expect([await gltfErrors(glb), animations[0].duration]).toEqual([[], 1.25]);
    expect(largestGap([min[1], max[1]], [0.88, 11.2])).toBeLessThan(1e-4);
  });

  test('stepped keys hold, and parts that are hidden at first are left out with a warning', async () => {
    const scene = sign();
    scene.nodes.push({ ...scene.nodes[1], name: 'Corpse', translation: [50, 0, 0] });
    scene.motions[0].tracks[0].isStepped = true;
    const hiding = trackOf(2, 'visibility', [0, 0.5], [0, 1]);
    scene.motions[0].tracks.push(hiding);
    scene.motions.push({ name: 'Only hides', duration: 1, tracks: [hiding] });
    const { bytes, warnings } = await encodeShape('scene', scene, 'glb');
    expect([await gltfErrors(bytes), warnings]).toEqual([[], [expect.stringContaining('"Rise" starts with')]]);
    expect((await loadGlb(bytes)).pose(0, 0.9).max).toEqual([1, 1, 0]);
  });
});

describe('a scene drawn without WebGL', () => {
  const TEXTURES = [rowBitmap(0xff0000ff, 0x00ff0000), rowBitmap(0x00004080)];
  /** Unlit squares, each nearer than the one before. */
  function layers(...squares: [Omit<Material, 'name'>, Partial<Mesh>?][]): Scene {
    const builder = new SceneBuilder({ name: 'Layers' });
    for (const bitmap of TEXTURES) builder.addTexture({ name: '', bitmap });
    squares.forEach(([material, more], index) => {
      const mesh = builder.addMesh(square(builder.addMaterial({ name: '', isUnlit: true, ...material }), more));
      builder.addNode({ name: '', mesh, translation: [0, 0, index / 1000] });
    });
    return builder.scene;
  }
  /** The colours of the left and the right half. */
  function halves(scene: Scene): string[] {
    const { width, height, rgba } = drawScene(scene, 40)!;
    const starts = [0.25, 0.75].map((x) => ((height >> 1) * width + Math.floor(width * x)) * 4);
    return starts.map((at) => Buffer.from(rgba.subarray(at, at + 4)).toString('hex'));
  }
  const BLUE: [Omit<Material, 'name'>] = [{ colour: [0, 0, 1] }];

  test.each<[string, Parameters<typeof layers>, string[]]>([
    ['the nearer hides the farther', [BLUE, [{ texture: 0 }]], ['ff0000ff', '00ff00ff']],
    ['holes', [BLUE, [{ texture: 0, alphaCutoff: 0.5 }]], ['ff0000ff', '0000ffff']],
    ['opacity', [BLUE, [{ texture: 0, blend: 'alpha', opacity: 0.2 }]], ['3300ccff', '0000ffff']],
    ['added light', [BLUE, [{ texture: 0, blend: 'add' }]], ['ff00ffff', '0000ffff']],
    ['multiplying', [[{ colour: [0.2, 1, 1] }], [{ texture: 0, blend: 'multiply' }]], ['330000ff', '00ff00ff']],
    ['a lightmap', [[{ texture: 0, lightmap: 1 }]], ['800040ff', '008040ff']],
    ['vertex colours', [[{ texture: 0 }, { colours: new Uint8Array(16).fill(0x33) }]], ['330000ff', '003300ff']],
  ])('%s', (_, squares, expected) => expect(halves(layers(...squares))).toEqual(expected));

  test('a mirrored square keeps its front, and only a two-sided one has a back', () => {
    const [mirrored, turned, twoSided] = [false, false, true].map((isTwoSided) => layers([{ texture: 0, isTwoSided }]));
    mirrored.nodes[1].scale = [-1, 1, 1];
    turned.nodes[1].rotation = twoSided.nodes[1].rotation = [0, 1, 0, 0];
    expect([mirrored, turned, twoSided].map((scene) => halves(scene)[0])).toEqual(['00ff00ff', '00000000', '00ff00ff']);
  });

  test('a scene that shows nothing has no picture', () => {
    const scene = layers(BLUE);
    scene.nodes[0].isHidden = true;
    expect(drawScene(scene, 40)).toBeUndefined();
  });
});
