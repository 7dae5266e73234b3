import { type InstancedMesh, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { madeMap } from '../../testing/scenes';
import { SceneObjects } from './scene-objects';

function posed(signCount: number, groups: Record<string, boolean> = {}): SceneObjects {
  const objects = new SceneObjects(madeMap(signCount));
  objects.setLook({ textures: true, wireframe: false, bones: false, light: true });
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
