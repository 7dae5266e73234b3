import { mat4, vec3 } from 'gl-matrix';
import type { Bytes } from '../../../bytes/arrays';
import type { AssetContext, AssetDecoder, Reference } from '../../../model/asset';
import { baseName } from '../../../model/paths';
import { Pose } from '../../../model/scene/pose';
import { IDENTITY } from '../../../model/scene/transforms';
import type { Material, Scene, Track, Vector } from '../../../model/shapes/scene';
import { plural } from '../../../model/wording';
import { expectFinite, LARGEST_NUMBER } from '../common/numbers';
import { addTextures, missingWarning, newScene, referencesTo } from '../common/ragnarok-scene';
import { Warnings } from '../common/warnings';
import { durationOf, isMoving, textureMotionOf } from './keys';
import { meshOf } from './mesh';
import { nodeTreeOf, stepsOf, vertexMatrixOf } from './nodes';
import { type RsmFace, type RsmNode, readRsm, Shading } from './read';

export const referencesOfModel = (bytes: Bytes, context: AssetContext): Reference[] =>
  referencesTo('texture', readRsm(bytes, context).textures);

export const decodeModel: AssetDecoder<'scene'> = async (bytes, context) => {
  const model = readRsm(bytes, context);
  const builder = newScene(context.path);
  const { scene } = builder;
  const warnings = new Warnings();
  const texturings = await addTextures(builder, model.textures, 'mirror', context, warnings);

  const materials = new Map<string, number>();
  function materialOf(node: RsmNode, { slot, isTwoSided }: RsmFace): number {
    const name = node.textures[slot] ?? '';
    const texturing = texturings[model.textures.indexOf(name)];
    const material: Material = {
      name: baseName(name.replaceAll('\\', '/')),
      ...texturing,
      ...(model.opacity < 1 && { opacity: model.opacity, blend: 'alpha', alphaCutoff: undefined }),
      isTwoSided,
      // Without its texture, only light shows its shape.
      isUnlit: model.shading === Shading.none && texturing?.texture !== undefined,
      textureMotion: textureMotionOf(node, slot, model),
    };
    if (material.textureMotion) return builder.addMaterial(material);
    const key = `${isTwoSided} ${name}`;
    if (!materials.has(key)) materials.set(key, builder.addMaterial(material));
    return materials.get(key) as number;
  }

  // Models of 2.x are stored with y up.
  const isOld = model.version < 0x200;
  const pivot = builder.addNode({ name: 'Pivot', scale: [1, isOld ? 1 : -1, 1] });
  const placed = new Map<RsmNode, number>();
  const tracks: Track[] = [];
  const tree = nodeTreeOf(model);
  for (const { node, parent } of tree) {
    let index = (parent && placed.get(parent)) ?? pivot;
    for (const { transform, keys } of stepsOf(node, parent, model)) {
      index = builder.addNode({ name: node.name, parent: index, ...transform });
      for (const property of ['translation', 'rotation', 'scale'] as const) {
        const own = keys[property];
        if (own && isMoving(own)) tracks.push({ node: index, property, ...own });
      }
    }
    placed.set(node, index);
    const mesh = warnings.attempt(`the mesh "${node.name}" is left out`, () =>
      meshOf(node, vertexMatrixOf(node), model.shading, (face) => materialOf(node, face), warnings),
    );
    if (mesh) scene.nodes[index].mesh = builder.addMesh(mesh);
  }
  const strays = model.nodes.length - tree.length;
  if (strays > 0) warnings.warn(`${plural(strays, 'node')} without a way to the root cannot be shown`);
  if (isOld) scene.nodes[pivot].translation = centring(scene, placed);
  if (tracks.length > 0 || scene.materials.some(({ textureMotion }) => textureMotion))
    scene.motions.push({ name: scene.nodes[0].name, duration: durationOf(model), tracks });
  return { shape: scene, warnings: [...missingWarning(scene), ...warnings.list] };
};

/** A model of 1.x stands on the middle of the box around all its vertices, also those that no face uses. */
function centring(scene: Scene, placed: ReadonlyMap<RsmNode, number>): Vector {
  const { matrices } = new Pose({ ...scene, nodes: scene.nodes.with(0, { ...scene.nodes[0], ...IDENTITY }) });
  const min: Vector = [Infinity, Infinity, Infinity];
  const max: Vector = [-Infinity, -Infinity, -Infinity];
  const point = vec3.create();
  for (const [node, index] of placed) {
    if (scene.nodes[index].mesh === undefined && node.faces.length > 0) continue;
    const matrix = mat4.multiply(mat4.create(), matrices[index], vertexMatrixOf(node));
    for (const vertex of node.vertices) {
      if (!(vec3.length(vertex) < LARGEST_NUMBER)) continue;
      vec3.transformMat4(point, vertex, matrix);
      vec3.min(min, min, point);
      vec3.max(max, max, point);
    }
  }
  if (min[0] > max[0]) return [0, 0, 0];
  // Since y points down, its greatest value is the bottom.
  return expectFinite<Vector>('the box of the model', [-(min[0] + max[0]) / 2, -max[1], -(min[2] + max[2]) / 2]);
}
