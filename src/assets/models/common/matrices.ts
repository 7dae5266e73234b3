// Decoders do their arithmetic with gl-matrix. This joins its matrices to a scene's plain data.

import { mat3, mat4, quat, type ReadonlyMat4, vec3 } from 'gl-matrix';
import type { Mesh, Quaternion, Transform, Vector } from '../../../model/shapes/scene';
import { normalise } from './numbers';

/** Any shear is lost. Where that matters, use `transformMesh`. */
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
