// Decoders do their arithmetic with gl-matrix. This joins its matrices to a scene's plain data.

import { mat3, mat4, quat, type ReadonlyMat4, vec3 } from 'gl-matrix';
import { IDENTITY } from '../../../model/scene/transforms';
import type { Mesh, Quaternion, Transform, Vector } from '../../../model/shapes/scene';
import { normalise } from './numbers';

/** Any shear is lost. Where that matters, use `transformMesh` or `exactTransformsOf`. */
export function transformOf(matrix: ReadonlyMat4): Transform {
  const scale = mat4.getScaling([0, 0, 0], matrix) as Vector;
  const determinant = mat4.determinant(matrix);
  if (determinant < 0) scale[0] *= -1;
  const rotation: Quaternion = [0, 0, 0, 1];
  // A matrix that flattens has no one rotation.
  if (determinant !== 0) {
    const unscaled = mat4.scale(mat4.create(), matrix, vec3.inverse(vec3.create(), scale));
    quat.normalize(rotation, quat.fromMat3(rotation, mat3.fromMat4(mat3.create(), unscaled)));
  }
  return { translation: [matrix[12], matrix[13], matrix[14]], rotation, scale };
}

/** A copy of a mesh with a matrix applied to its vertices. Its triangles keep their front where the matrix mirrors. */
export function transformMesh(mesh: Mesh, matrix: ReadonlyMat4): Mesh {
  const normalMatrix = mat3.normalFromMat4(mat3.create(), matrix) ?? mat3.create();
  const [positions, normals] = [mesh.positions.slice(), mesh.normals?.slice()];
  for (let at = 0; at < positions.length; at += 3) {
    const position = positions.subarray(at, at + 3);
    vec3.transformMat4(position, position, matrix);
    const normal = normals?.subarray(at, at + 3);
    if (normal) normalise(vec3.transformMat3(normal, normal, normalMatrix), 0, 3);
  }
  const mirrors = mat4.determinant(matrix) < 0;
  const surfaces = mesh.surfaces.map((surface) =>
    mirrors ? { ...surface, indices: surface.indices.toReversed() } : surface,
  );
  return { ...mesh, positions, normals, surfaces };
}

/** Columns whose cosine is below this are taken to be at right angles. */
const LARGEST_UNSEEN_SHEAR = 1e-4;
const MAX_SWEEPS = 12;

/** One transform, or for a matrix that shears two, the outer first: a turn, and after it a transform without shear. */
export function exactTransformsOf(matrix: ReadonlyMat4): Transform[] {
  // Jacobi's method: each pair of columns is turned until all stand at right angles.
  const upright = mat4.clone(matrix);
  const turn: Quaternion = [0, 0, 0, 1];
  const column = (index: number): Vector => [upright[index * 4], upright[index * 4 + 1], upright[index * 4 + 2]];
  for (let step = 0; step < MAX_SWEEPS * 3; step++) {
    const [first, second] = [column((step + 1) % 3), column((step + 2) % 3)];
    const overlap = vec3.dot(first, second);
    if (!(Math.abs(overlap) > LARGEST_UNSEEN_SHEAR * vec3.length(first) * vec3.length(second))) continue;
    const angle = Math.atan((2 * overlap) / (vec3.squaredLength(first) - vec3.squaredLength(second))) / 2;
    const axis = [0, 1, 2].map((index) => Number(index === step % 3)) as Vector;
    mat4.rotate(upright, upright, angle, axis);
    quat.multiply(turn, turn, quat.setAxisAngle(quat.create(), axis, angle));
  }
  if (mat4.exactEquals(upright, matrix)) return [transformOf(matrix)];
  quat.normalize(turn, quat.conjugate(turn, turn));
  return [transformOf(upright), { ...IDENTITY, rotation: turn }];
}
