import { mat4, type ReadonlyQuat } from 'gl-matrix';
import { checkLimit } from '../../../bytes/limits';
import { matrixOf } from '../../../model/scene/pose';
import type { Motion, Quaternion, Track, Transform } from '../../../model/shapes/scene';
import type { SceneBuilder } from '../common/builder';
import { transformOf } from '../common/matrices';
import { expectFinite, normalise } from '../common/numbers';
import { FLOATS_PER_KEY, type StoredAnimation } from './read-animation';
import type { MshBone } from './read-mesh';

/** Real skeletons have up to a few hundred. */
const MAX_BONES = 4096;
const PROPERTIES = ['translation', 'rotation', 'scale'] as const;

/** A mesh's bones as the nodes after the root, and as the scene's one skeleton. */
export class MshSkeleton {
  private readonly binds: mat4[];
  private readonly parents: number[];
  private readonly numbers: Map<string, number>;

  constructor(bones: readonly MshBone[], builder: SceneBuilder) {
    checkLimit('the number of bones', bones.length, MAX_BONES);
    this.numbers = new Map(bones.map(({ name }, bone) => [name.toLowerCase(), bone]));
    this.parents = bones.map(() => -1);
    bones.forEach(({ firstChild, childCount }, bone) => {
      if (firstChild > bone) this.parents.fill(bone, firstChild, firstChild + childCount);
    });
    this.binds = bones.map(({ name, transform }) => {
      const [x, y, z, origin] = [0, 3, 6, 9].map((at) =>
        expectFinite(`the bone "${name}"`, transform).subarray(at, at + 3),
      );
      return Float32Array.of(...x, 0, ...y, 0, ...z, 0, ...origin, 1);
    });
    const rests = this.binds.map(checkedTransformOf);
    const inverseBinds = new Float32Array(bones.length * 16);
    const worlds: mat4[] = [];
    rests.forEach((rest, bone) => {
      worlds[bone] = mat4.multiply(mat4.create(), worlds[this.parents[bone]] ?? mat4.create(), matrixOf(rest));
      inverseBinds.set(mat4.invert(mat4.create(), worlds[bone]) ?? mat4.create(), bone * 16);
      // Rounding must not disturb the last row, which glTF checks.
      inverseBinds[bone * 16 + 15] = 1;
    });
    expectFinite('the skeleton', inverseBinds);
    const nodes = bones.map(({ name }, bone) =>
      builder.addNode({ name, parent: this.parents[bone] + 1, ...rests[bone] }),
    );
    builder.scene.skeletons.push({ bones: nodes, inverseBinds });
  }

  /** With `isInPlace`, a creature loses the way that it makes over the ground, so that a walk loops. */
  motionOf(
    name: string,
    { tracks, frameCount, framesPerSecond }: StoredAnimation,
    isInPlace: boolean,
  ): Motion | undefined {
    const byBone = new Map(tracks.map(({ name, keys }) => [this.numbers.get(name.toLowerCase()), keys]));
    if (frameCount === 0 || tracks.length === 0) return undefined;
    const times = Float32Array.from({ length: frameCount }, (_, frame) => frame / framesPerSecond);
    const moved = [...byBone].flatMap(([bone, keys]): Track[] => {
      if (bone === undefined) return [];
      expectFinite('a key', keys);
      const poses = Array.from(times, (_, frame) => poseOf(this.binds[bone], keys.subarray(frame * FLOATS_PER_KEY)));
      if (isInPlace && this.parents[bone] < 0) removeTravel(poses);
      return PROPERTIES.map((property) => ({
        node: bone + 1,
        property,
        times,
        values: Float32Array.from(poses.flatMap((pose) => pose[property])),
      }));
    });
    return moved.length > 0
      ? { name, duration: Math.max(1, frameCount - 1) / framesPerSecond, tracks: moved }
      : undefined;
  }
}

function checkedTransformOf(matrix: mat4): Transform {
  const transform = transformOf(matrix);
  for (const property of PROPERTIES) expectFinite('the place of a bone', transform[property]);
  normalise(transform.rotation, 0, 4);
  return transform;
}

/** A key is relative to the bind pose, and its rotations are stored inverted. */
function poseOf(bind: mat4, key: Float32Array): Transform {
  const rotationAt = (at: number): ReadonlyQuat => {
    const rotation: Quaternion = [-key[at], -key[at + 1], -key[at + 2], key[at + 3]];
    normalise(rotation, 0, 4);
    return rotation;
  };
  const matrix = mat4.fromRotationTranslation(mat4.create(), rotationAt(3), key.subarray(0, 3));
  mat4.multiply(matrix, matrix, mat4.fromQuat(mat4.create(), rotationAt(10)));
  mat4.scale(matrix, matrix, key.subarray(7, 10));
  return checkedTransformOf(mat4.multiply(matrix, bind, matrix));
}

function removeTravel(poses: readonly Transform[]): void {
  const last = poses.length - 1;
  for (const axis of last > 0 ? [0, 2] : []) {
    const travel = poses[last].translation[axis] - poses[0].translation[axis];
    poses.forEach(({ translation }, frame) => (translation[axis] -= (travel * frame) / last));
  }
}
