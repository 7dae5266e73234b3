import { mat4 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { matrixOf, Pose } from '../../../model/scene/pose';
import { largestGap } from '../../../testing/gltf';
import { sign, square } from '../../../testing/scenes';
import { SceneBuilder } from './builder';
import { transformMesh, transformOf } from './matrices';
import { computeNormals } from './normals';

test('instances of a skinned model share its vertices, and each follows its own bones', () => {
  const model = sign();
  model.skeletons.push({ bones: [1], inverseBinds: new Float32Array(mat4.create()) });
  const weights = new Float32Array(16).map((_, at) => Number(at % 4 === 0));
  model.meshes[0].skin = { skeleton: 0, bones: new Uint16Array(16), weights };
  const builder = new SceneBuilder({ name: 'Two' });
  const boards = [5, 9].map((x) => builder.addInstance(model, { name: '', translation: [x, 0, 0] }, x / 10) + 1);
  const { scene } = builder;
  const pose = new Pose(scene).set(scene.motions[0], 1.5);
  const corners: number[] = [];
  for (const board of boards) pose.visitVertices(board, (point) => corners.push(...point), 4);
  expect(largestGap(corners, [5, 0.75, 0, 9, 0.35, 0])).toBeLessThan(1e-6);
  expect([new Set(scene.meshes.map(({ positions }) => positions)).size, scene.textures.length]).toEqual([1, 1]);
});

test('a mirroring matrix is taken apart, and a mesh that it is applied to keeps its front', () => {
  const matrix = matrixOf({ translation: [1, 2, 3], rotation: [0.5, 0.5, 0.5, 0.5], scale: [2, 3, -4] });
  expect(largestGap([...matrixOf(transformOf(matrix))], [...matrix])).toBeLessThan(1e-6);
  const mesh = transformMesh(square(), matrix);
  for (const normals of [mesh.normals!, computeNormals(mesh)])
    expect(largestGap([...normals.subarray(0, 3)], [-1, 0, 0])).toBeLessThan(1e-6);
});

test('vertices of one smoothing number share a normal, and one without a triangle still gets one', () => {
  const positions = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 7, 7, 7);
  const surfaces = [{ indices: Uint32Array.of(0, 1, 2, 3, 4, 5) }];
  const edge = [Math.SQRT1_2, 0, Math.SQRT1_2];
  const normals = computeNormals({ positions, surfaces }, [10, 11, 12, 10, 13, 14, 15]);
  expect(largestGap([...normals], [edge, 0, 0, 1, 0, 0, 1, edge, 1, 0, 0, 1, 0, 0, 0, 0, 1])).toBeLessThan(1e-6);
});
