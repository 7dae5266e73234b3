import { vec3 } from 'gl-matrix';
import { faceNormal } from '../../../model/scene/triangles';
import type { Mesh } from '../../../model/shapes/scene';
import { normalise } from './numbers';

/**
 * Gives each vertex the mean direction of the triangles around it. Vertices with the same number in `smoothing` count
 * as one, which keeps a surface smooth where a vertex is repeated for the sake of its texture.
 */
export function computeNormals(
  { positions, surfaces }: Pick<Mesh, 'positions' | 'surfaces'>,
  smoothing?: ArrayLike<number>,
): Float32Array<ArrayBuffer> {
  const firstVertices = new Map<number, number>();
  const owners = new Uint32Array(positions.length / 3).map((_, vertex) => {
    if (!smoothing) return vertex;
    if (!firstVertices.has(smoothing[vertex])) firstVertices.set(smoothing[vertex], vertex);
    return firstVertices.get(smoothing[vertex]) as number;
  });
  const sums = new Float32Array(positions.length);
  const normal = vec3.create();
  for (const { indices } of surfaces) {
    for (let at = 0; at < indices.length; at += 3) {
      faceNormal(normal, positions, indices, at);
      for (let corner = at; corner < at + 3; corner++)
        for (let axis = 0; axis < 3; axis++) sums[owners[indices[corner]] * 3 + axis] += normal[axis];
    }
  }
  const normals = sums.map((_, at) => sums[owners[Math.floor(at / 3)] * 3 + (at % 3)]);
  for (let at = 0; at < normals.length; at += 3) normalise(normals, at, 3);
  return normals;
}
