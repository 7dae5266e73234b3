import { BONES_PER_VERTEX, type Skin } from '../../../model/shapes/scene';

/** Weights that are smaller, or as many times too large, are junk. */
const LEAST_WEIGHT = 1e-6;

export type Influence = [bone: number, weight: number];

/** A skin from each vertex's bones, of which it keeps the heaviest. A vertex without any follows bone 0. */
export function skinOf(skeleton: number, vertexCount: number, influencesOf: (vertex: number) => Influence[]): Skin {
  const bones = new Uint16Array(vertexCount * BONES_PER_VERTEX);
  const weights = new Float32Array(bones.length);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const merged = new Map<number, number>();
    for (const [bone, weight] of influencesOf(vertex))
      if (weight >= LEAST_WEIGHT && weight < 1 / LEAST_WEIGHT) merged.set(bone, (merged.get(bone) ?? 0) + weight);
    if (merged.size === 0) merged.set(0, 1);
    const kept = [...merged].sort((a, b) => b[1] - a[1]).slice(0, BONES_PER_VERTEX);
    const total = kept.reduce((sum, [, weight]) => sum + weight, 0);
    kept.forEach(([bone, weight], slot) => {
      bones[vertex * BONES_PER_VERTEX + slot] = bone;
      weights[vertex * BONES_PER_VERTEX + slot] = weight / total;
    });
  }
  return { skeleton, bones, weights };
}
