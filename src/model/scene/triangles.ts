import { vec3 } from 'gl-matrix';

const [first, second] = [vec3.create(), vec3.create()];

/** The direction that the triangle at `start` of `indices` faces. It is of length 1, or 0 without an area. */
export function faceNormal(target: vec3, positions: Float32Array, indices: Uint32Array, start: number): vec3 {
  for (let axis = 0; axis < 3; axis++) {
    const origin = positions[indices[start] * 3 + axis];
    first[axis] = positions[indices[start + 1] * 3 + axis] - origin;
    second[axis] = positions[indices[start + 2] * 3 + axis] - origin;
  }
  return vec3.normalize(target, vec3.cross(target, first, second));
}
