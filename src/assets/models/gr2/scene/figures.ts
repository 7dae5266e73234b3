import { damaged } from '../../../../bytes/errors';
import { checkLimit } from '../../../../bytes/limits';
import { IDENTITY } from '../../../../model/scene/transforms';
import type { Scene, SceneNode } from '../../../../model/shapes/scene';
import { expectFinite } from '../../common/numbers';
import type { Warnings } from '../../common/warnings';
import type { Gr2Object } from '../objects';
import { bonesOf } from './source';
import { hasShear, SHEAR_WARNING, toTransform } from './transforms';

const MAX_NODES = 4096;
const MATRIX_SIZE = 16;

/** A model's place in the scene. */
export interface Figure {
  name: string;
  /** The node above its root bones. Its bones follow it in order. */
  placement: number;
  /** An index into `Scene.skeletons`. */
  skeleton?: number;
  /** Each bone's number in the skeleton. */
  bones: Map<string, number>;
}

export function addFigure(scene: Scene, model: Gr2Object, warnings: Warnings): Figure | undefined {
  const bones = bonesOf(model);
  if (bones.length === 0) return undefined;
  const placement = scene.nodes.length;
  checkLimit('the number of bones', placement + bones.length, MAX_NODES);
  const inverseBinds = new Float32Array(bones.length * MATRIX_SIZE);
  const nodes = bones.map((bone, index): SceneNode => {
    const parent = Math.max(-1, bone.integer('ParentIndex'));
    if (parent >= index) throw damaged(`bone ${index} has the parent ${parent}, but parents come first`);
    const transform = bone.transform('Transform', 'LocalTransform');
    if (transform && hasShear(transform.scaleShear)) warnings.warn(SHEAR_WARNING);
    inverseBinds.set(inverseBindOf(bone), index * MATRIX_SIZE);
    return { name: bone.name, parent: placement + 1 + parent, ...toTransform(transform) };
  });
  // A model is often named like its root bone, and other programs find bones by name.
  const name = `${model.name} placement`;
  scene.nodes.push({ name, parent: 0, ...toTransform(model.transform('InitialPlacement')) }, ...nodes);
  const skeleton = scene.skeletons.push({ bones: nodes.map((_, index) => placement + 1 + index), inverseBinds }) - 1;
  return { name: model.name, placement, skeleton, bones: numberByName(nodes.map((node) => node.name)) };
}

/** Stands in for a model that is not at hand, so that its tracks have something to move. */
export function addStandIn(scene: Scene, name: string, trackNames: ReadonlySet<string>): Figure {
  const placement = scene.nodes.length;
  checkLimit('the number of bones', placement + trackNames.size, MAX_NODES);
  scene.nodes.push({ name: `${name} placement`, parent: 0, ...IDENTITY });
  for (const trackName of trackNames) scene.nodes.push({ name: trackName, parent: placement, ...IDENTITY });
  return { name, placement, bones: numberByName([...trackNames]) };
}

/** Of bones with the same name, the first counts. */
const numberByName = (names: readonly string[]): Map<string, number> =>
  new Map(names.map((name, index) => [name, index] as const).reverse());

function inverseBindOf(bone: Gr2Object): number[] {
  const matrix = bone.numbers('InverseWorldTransform', 'InverseWorld4x4');
  if (matrix.length !== MATRIX_SIZE) throw damaged(`the bone "${bone.name}" has no inverse world matrix`);
  // The bottom row is 0 0 0 1 but for rounding, and glTF wants it exact.
  return expectFinite('a matrix', matrix).map((value, at) => (at % 4 < 3 ? value : Number(at === MATRIX_SIZE - 1)));
}
