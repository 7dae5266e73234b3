import { mat4, quat, vec3 } from 'gl-matrix';
import { IDENTITY } from '../../../model/scene/transforms';
import type { Keys, Quaternion, Transform } from '../../../model/shapes/scene';
import { exactTransformsOf } from '../common/matrices';
import { expectFinite } from '../common/numbers';
import { toKeys } from './keys';
import type { RsmModel, RsmNode } from './read';

/** A transform at time 0, and the keys that change it. */
export interface NodeStep {
  transform: Transform;
  keys: Partial<Record<keyof Transform, Keys>>;
}

/** The nodes that the root leads to, each after its parent. Names repeat, so a parent is the first other node of its name. */
export function nodeTreeOf({ nodes, rootName }: RsmModel): { node: RsmNode; parent?: RsmNode }[] {
  const root = nodes.find(({ name }) => name === rootName) ?? nodes[0];
  const parents = nodes.map((node) => nodes.find((other) => other !== node && other.name === node.parentName));
  const tree: ReturnType<typeof nodeTreeOf> = root ? [{ node: root }] : [];
  for (const { node: parent } of tree) {
    for (const [index, node] of nodes.entries())
      if (node !== root && parents[index] === parent) tree.push({ node, parent });
  }
  return tree;
}

function ownMatrixOf({ matrix, offset }: RsmNode): mat4 {
  const columns = [0, 3, 6].flatMap((at) => [...matrix.slice(at, at + 3), 0]);
  return expectFinite('a matrix', Float32Array.of(...columns, ...offset, 1));
}

/** What is applied to a node's vertices and not handed down to its children. */
export const vertexMatrixOf = (node: RsmNode): mat4 => (node.placement ? ownMatrixOf(node) : mat4.create());

/** From a node's parent to the node, the outermost first. There are several where one transform cannot express it. */
export function stepsOf(node: RsmNode, parent: RsmNode | undefined, model: RsmModel): NodeStep[] {
  const [translation, rotation, scale] = [node.keys.translation, node.keys.rotation, node.keys.scale].map((keys) =>
    toKeys(keys, model),
  );
  if (node.placement) {
    const { position, angle, axis, scale: size } = node.placement;
    expectFinite('a transform', [...position, ...size, ...(rotation ? [] : [angle, ...axis])]);
    const turn: Quaternion = [0, 0, 0, 1];
    if (vec3.length(axis) > 0) quat.setAxisAngle(turn, vec3.normalize([0, 0, 0], axis), angle);
    return [stepOf({ translation: position, rotation: turn, scale: size }, { rotation, scale })];
  }
  const local = ownMatrixOf(node);
  const toParent = parent && mat4.invert(mat4.create(), ownMatrixOf(parent));
  if (toParent) expectFinite('a matrix', mat4.multiply(local, toParent, local));
  const [outer, ...inner] = exactTransformsOf(local);
  // Keys of rotation replace the whole matrix, while keys of scale alone apply within it.
  if (rotation) return [stepOf({ ...IDENTITY, translation: outer.translation }, { translation, rotation, scale })];
  return [
    stepOf(outer, { translation }),
    ...inner.map((transform) => stepOf(transform, {})),
    ...(scale ? [stepOf(IDENTITY, { scale })] : []),
  ];
}

function stepOf(transform: Transform, keys: NodeStep['keys']): NodeStep {
  const atStart = <Value extends number[]>(own: Value, moved?: Keys): Value =>
    moved ? ([...moved.values.subarray(0, own.length)] as Value) : own;
  return {
    keys,
    transform: {
      translation: atStart(transform.translation, keys.translation),
      rotation: atStart(transform.rotation, keys.rotation),
      scale: atStart(transform.scale, keys.scale),
    },
  };
}
