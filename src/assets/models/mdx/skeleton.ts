import { mat4 } from 'gl-matrix';
import type { Skin, Vector } from '../../../model/shapes/scene';
import type { SceneBuilder } from '../common/builder';
import { LARGEST_NUMBER } from '../common/numbers';
import { type Influence, skinOf } from '../common/skins';
import type { Geoset, MdxModel, MdxNode } from './model';
import type { Channel } from './motions';

const PROPERTIES = ['translation', 'rotation', 'scale'] as const;
const SKIN_STRIDE = 8;
/** Real groups have at most eight bones. */
const MAX_GROUP_SIZE = 32;

/** The root and the model's nodes as the scene's first nodes and its one skeleton, so a bone's number is its node's. */
export class MdxSkeleton {
  readonly channels: Channel[] = [];
  /** The scene's node for each id. */
  private readonly numbers = new Map<number, number>();

  constructor({ nodes, pivots }: MdxModel, builder: SceneBuilder) {
    const byId = new Map(nodes.toReversed().map((node) => [node.id, node]));
    const places: Vector[] = [[0, 0, 0]];
    for (const leaf of nodes) {
      // A parent may come after its child, or be its own ancestor.
      const chain = new Set<MdxNode>();
      for (
        let node = byId.get(leaf.id);
        node && !this.numbers.has(node.id) && !chain.has(node);
        node = byId.get(node.parent)
      )
        chain.add(node);
      for (const { id, name, parent: parentId, tracks } of [...chain].reverse()) {
        const parent = this.numbers.get(parentId) ?? 0;
        const pivot = [0, 1, 2]
          .map((axis) => pivots[id * 3 + axis])
          .map((at) => (Math.abs(at) < LARGEST_NUMBER ? at : 0));
        const node = builder.addNode({
          name,
          parent,
          translation: pivot.map((at, axis) => at - places[parent][axis]) as Vector,
        });
        places[node] = pivot as Vector;
        this.numbers.set(id, node);
        for (const property of PROPERTIES)
          if (tracks[property]) this.channels.push({ node, property, keys: tracks[property] });
      }
    }
    const inverseBinds = new Float32Array(places.length * 16);
    places.forEach(([x, y, z], bone) => mat4.fromTranslation(inverseBinds.subarray(bone * 16), [-x, -y, -z]));
    builder.scene.skeletons.push({ bones: [...places.keys()], inverseBinds });
  }

  skinOf({ positions, skin, vertexGroups, groupSizes, groupNodes }: Geoset): Skin {
    const boneOf = (id: number): number => this.numbers.get(id) ?? 0;
    const count = positions.length / 3;
    if (skin?.length) {
      const influence = (at: number): Influence => [boneOf(skin[at]), skin[at + SKIN_STRIDE / 2]];
      return skinOf(0, count, (vertex) => [0, 1, 2, 3].map((slot) => influence(vertex * SKIN_STRIDE + slot)));
    }
    let end = 0;
    // A vertex names its group by one byte. It follows all the group's bones equally.
    const groups = groupSizes.slice(0, 256).map((size) => {
      const start = end;
      end += size;
      return groupNodes.slice(start, start + Math.min(size, MAX_GROUP_SIZE)).map((id): Influence => [boneOf(id), 1]);
    });
    return skinOf(0, count, (vertex) => groups[vertexGroups[vertex]] ?? []);
  }
}
