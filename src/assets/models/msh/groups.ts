import { damaged } from '../../../bytes/errors';
import { BONES_PER_VERTEX, type Mesh } from '../../../model/shapes/scene';
import { LARGEST_NUMBER } from '../common/numbers';
import { type Influence, skinOf } from '../common/skins';
import { checkMesh } from '../common/stored-mesh';
import type { StoredMesh, TriangleGroup } from './read-mesh';

/** A group with vertices of its own, since their bones are numbered by its palette. `boneCount` is 0 for no skin. */
export function meshOfGroup(
  { vertices, indices }: StoredMesh,
  group: TriangleGroup,
  boneCount: number,
  name: string,
  material?: number,
): Mesh | undefined {
  if (!vertices) return undefined;
  const { count, positions, normals, uvs, weights, slots } = vertices;
  const isFinite = (vertex: number): boolean =>
    positions.subarray(vertex * 3, vertex * 3 + 3).every((at) => Math.abs(at) < LARGEST_NUMBER);
  const numbers = new Map<number, number>();
  const corners: number[] = [];
  const end = Math.min(indices.length, (group.firstTriangle + group.triangleCount) * 3);
  for (let at = group.firstTriangle * 3; at < end; at += 3) {
    // Stored triangles are clockwise.
    const triangle = [indices[at], indices[at + 2], indices[at + 1]];
    if (triangle.some((vertex) => vertex >= count))
      throw damaged(`a triangle uses a vertex beyond the ${count} that there are`);
    // The game's own meshes have some positions that are not numbers.
    if (triangle.every(isFinite))
      for (const vertex of triangle) corners.push(numbers.get(vertex) ?? numbers.set(vertex, numbers.size).size - 1);
  }
  if (corners.length === 0) return undefined;
  const used = [...numbers.keys()];
  const pick = (all: Float32Array, width: number): Float32Array<ArrayBuffer> =>
    new Float32Array(used.length * width).map((_, at) => all[used[Math.floor(at / width)] * width + (at % width)]);
  const surfaces = [{ indices: Uint32Array.from(corners), material }];
  const mesh = checkMesh({
    name,
    positions: pick(positions, 3),
    normals: normals && pick(normals, 3),
    uvs: uvs && pick(uvs, 2),
    surfaces,
  });
  if (!weights || !slots || boneCount === 0) return mesh;

  const influences = used.map((vertex) =>
    Array.from(
      slots.subarray(vertex * BONES_PER_VERTEX, (vertex + 1) * BONES_PER_VERTEX),
      (slot, at): Influence => [group.palette[slot], weights[vertex * BONES_PER_VERTEX + at]],
    ).filter(([bone, weight]) => bone < boneCount && weight > 0),
  );
  // A vertex without weights would stay behind as a spike, so it follows another corner of its triangle.
  corners.forEach((vertex, at) => {
    if (influences[vertex].length > 0) return;
    const first = at - (at % 3);
    influences[vertex] =
      corners
        .slice(first, first + 3)
        .map((other) => influences[other])
        .find(({ length }) => length > 0) ?? [];
  });
  return { ...mesh, skin: skinOf(0, used.length, (vertex) => influences[vertex]) };
}
