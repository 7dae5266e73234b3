import { type InstancedMesh, type MeshLambertMaterial, Raycaster, Vector2, Vector3 } from 'three';
import { expect, test } from 'vitest';
import type { TextureMotion } from '../../model/shapes/scene';
import { madeMap, rowBitmap, sign } from '../../testing/scenes';
import { SceneObjects } from './scene-objects';

const LOOK = { textures: true, wireframe: false, bones: false, light: true };

function posed(signCount: number, groups: Record<string, boolean> = {}): SceneObjects {
  const objects = new SceneObjects(madeMap(signCount));
  objects.setLook(LOOK);
  objects.setPose(objects.scene.motions[0], 0, new Map(Object.entries(groups)));
  return objects;
}

/** How many instances each draw call has. */
const callsOf = ({ root }: SceneObjects) =>
  root.children.filter(({ visible }) => visible).map((object) => (object as InstancedMesh).count);

test('the instances of a mesh take one draw call, and the mirrored ones another', () => {
  expect(callsOf(posed(501))).toEqual([1, 1, 1, 1, 251, 250, 1]);
});

test('groups are switched on and off', () => {
  expect(callsOf(posed(4, { Water: false, Models: false, 'Walkable cells': true }))).toEqual([1, 1]);
});

test('a ray finds the node that names a file, also of a mirrored instance and a gap', () => {
  const objects = posed(4);
  const nameAt = (x: number) => {
    const node = objects.sourceNodeOn(new Raycaster(new Vector3(x, 0.6, 5), new Vector3(0, 0, -1)));
    return objects.scene.nodes[node ?? -1]?.name;
  };
  expect([2.5, 4.5, 5.5, 8.5, 15.1].map(nameAt)).toEqual(['Sign 0', 'Sign 1', undefined, 'Sign 2', 'Well']);
});

test('a ray passes through the holes of a texture', () => {
  const scene = sign();
  scene.nodes[1].source = 'sign.bin';
  scene.materials[0].alphaCutoff = 0.5;
  scene.textures[0].bitmap = rowBitmap(0xff0000ff, 0xff000000);
  const objects = new SceneObjects(scene);
  objects.setLook(LOOK);
  objects.setPose(undefined, 0, new Map());
  const nodeAt = (x: number) => objects.sourceNodeOn(new Raycaster(new Vector3(x, 0.4, 5), new Vector3(0, 0, -1)));
  expect([0.2, 0.8].map(nodeAt)).toEqual([1, undefined]);
});

test('textures slide, turn about their middle, and take turns', () => {
  const scene = sign();
  scene.textures.push({ name: 'second', bitmap: rowBitmap(0x0000ffff) });
  const mapAt = (textureMotion: TextureMotion, time: number) => {
    const objects = new SceneObjects({ ...scene, materials: [{ ...scene.materials[0], textureMotion }] });
    objects.setLook(LOOK);
    objects.setPose(scene.motions[0], time, new Map());
    return ((objects.root.children[0] as InstancedMesh).material as MeshLambertMaterial[])[0].map!;
  };
  const rising = (to: number) => ({ times: Float32Array.of(0, 2), values: Float32Array.of(0, to) });
  const { matrix } = mapAt({ period: 2, offsetU: rising(0.5), angle: rising(Math.PI) }, 3);
  expect(new Vector2(1, 0.5).applyMatrix3(matrix).toArray()).toEqual([expect.closeTo(0.75), expect.closeTo(1)]);
  expect([0.2, 0.7, 1.2].map((time) => mapAt({ period: 1, frames: [0, 1] }, time).width)).toEqual([2, 1, 2]);
});
