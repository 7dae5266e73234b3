import { damaged } from '../../../bytes/errors';
import type { Mesh } from '../../../model/shapes/scene';
import { computeNormals } from './normals';
import { expectFinite, LARGEST_NUMBER, normalise } from './numbers';

/** Makes a mesh as a file stores it fit for a scene, in place. Unusable normals are computed, and such coordinates are 0. */
export function checkMesh(mesh: Mesh): Mesh {
  const { positions, surfaces, normals, uvs } = mesh;
  const vertexCount = expectFinite('a position', positions).length / 3;
  for (const { indices } of surfaces) {
    const beyond = indices.find((index) => index >= vertexCount);
    if (beyond !== undefined) throw damaged(`a triangle uses vertex ${beyond}, but there are ${vertexCount}`);
  }
  mesh.uvs =
    uvs?.length === vertexCount * 2 ? uvs.map((value) => (Math.abs(value) < LARGEST_NUMBER ? value : 0)) : undefined;
  if (normals?.length !== positions.length) return Object.assign(mesh, { normals: computeNormals(mesh) });
  let computed: Float32Array | undefined;
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.hypot(normals[at], normals[at + 1], normals[at + 2]);
    if (length > 0 && length < LARGEST_NUMBER) normalise(normals, at, 3);
    else normals.set((computed ??= computeNormals(mesh)).subarray(at, at + 3), at);
  }
  return mesh;
}
