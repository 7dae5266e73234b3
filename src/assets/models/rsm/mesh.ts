import type { ReadonlyMat4 } from 'gl-matrix';
import type { Mesh } from '../../../model/shapes/scene';
import { transformMesh } from '../common/matrices';
import { computeNormals } from '../common/normals';
import { expectFinite, LARGEST_NUMBER } from '../common/numbers';
import type { Warnings } from '../common/warnings';
import { type RsmFace, type RsmNode, Shading } from './read';

const VERTICES_PER_GROUP = 0x10000;

/** Nothing for a node without faces. `materialOf` is asked once for each slot and sidedness. */
export function meshOf(
  { name, vertices, uvs, faces }: RsmNode,
  matrix: ReadonlyMat4,
  shading: number,
  materialOf: (face: RsmFace) => number,
  warnings: Warnings,
): Mesh | undefined {
  const numbers = new Map<string, number>();
  const added = { positions: [] as number[], uvs: [] as number[], smoothing: [] as number[] };
  const surfaces = new Map<number, { indices: number[]; material: number }>();
  faces.forEach((face, index) => {
    if (face.vertices.some((vertex) => vertex >= vertices.length))
      return warnings.warn(`faces of "${name}" are left out, since they use vertices that it lacks`);
    const key = face.slot * 2 + Number(face.isTwoSided);
    const surface = surfaces.get(key) ?? { indices: [], material: materialOf(face) };
    surfaces.set(key, surface);
    const group = shading === Shading.flat ? index : face.smoothingGroup;
    face.vertices.forEach((vertex, corner) => {
      const smoothing = group * VERTICES_PER_GROUP + vertex;
      const identity = `${smoothing} ${face.uvs[corner]}`;
      if (!numbers.has(identity)) {
        numbers.set(identity, added.smoothing.push(smoothing) - 1);
        added.positions.push(...vertices[vertex]);
        // Exporters leave junk in the coordinates of faces that were never mapped.
        for (const value of uvs[face.uvs[corner]] ?? [0, 0])
          added.uvs.push(Math.abs(value) < LARGEST_NUMBER ? value : 0);
      }
      surface.indices.push(numbers.get(identity) as number);
    });
  });
  if (surfaces.size === 0) return undefined;
  const mesh = transformMesh(
    {
      name,
      positions: Float32Array.from(added.positions),
      uvs: Float32Array.from(added.uvs),
      surfaces: Array.from(surfaces.values(), ({ indices, material }) => ({
        indices: Uint32Array.from(indices),
        material,
      })),
    },
    matrix,
  );
  expectFinite('a vertex', mesh.positions);
  return { ...mesh, normals: computeNormals(mesh, added.smoothing) };
}
