import { mat4, vec3 } from 'gl-matrix';
import { BONES_PER_VERTEX, type Motion, type Scene, type Transform, type Vector } from '../shapes/scene';
import { sampleTrack } from './tracks';

export const matrixOf = ({ translation, rotation, scale }: Transform, target = mat4.create()): mat4 =>
  mat4.fromRotationTranslationScale(target, rotation, translation, scale);

/** Where each node of a scene is at one moment, and whether it is shown. It starts at rest. */
export class Pose {
  /** From each node's space to the world's. */
  readonly matrices: mat4[];
  readonly isShown: boolean[] = [];

  constructor(readonly scene: Scene) {
    this.matrices = scene.nodes.map(() => mat4.create());
    this.set(undefined, 0);
  }

  /** `groups` tells by their names which groups the user has switched on or off. */
  set(motion: Motion | undefined, time: number, groups?: ReadonlyMap<string, boolean>): this {
    const { matrices, isShown } = this;
    const moved = new Map<number, Partial<Transform & { visibility: number[] }>>();
    for (const track of motion?.tracks ?? [])
      moved.set(track.node, { ...moved.get(track.node), [track.property]: sampleTrack(track, time) });
    this.scene.nodes.forEach((node, index) => {
      const changes = moved.get(index);
      const matrix = matrixOf(changes ? { ...node, ...changes } : node, matrices[index]);
      if (node.parent >= 0) mat4.multiply(matrix, matrices[node.parent], matrix);
      const byItself = changes?.visibility ? changes.visibility[0] > 0 : !node.isHidden;
      const switched = node.isGroup ? groups?.get(node.name) : undefined;
      isShown[index] = (switched ?? byItself) && (node.parent < 0 || isShown[node.parent]);
    });
    return this;
  }

  /** Calls `visit` with the world's position of every `step`th vertex of a node's mesh. It must not keep the point. */
  visitVertices(node: number, visit: (point: Vector, vertex: number) => void, step = 1): void {
    const { nodes, meshes, skeletons } = this.scene;
    const { mesh } = nodes[node];
    if (mesh === undefined) return;
    const { positions, skin } = meshes[mesh];
    const skeleton = skin && skeletons[skin.skeleton];
    const bones = skeleton?.bones.map((bone, index) =>
      mat4.multiply(mat4.create(), this.matrices[bone], skeleton.inverseBinds.subarray(index * 16, index * 16 + 16)),
    );
    const [own, part] = [vec3.create(), vec3.create()];
    const point: Vector = [0, 0, 0];
    for (let vertex = 0; vertex * 3 < positions.length; vertex += step) {
      vec3.set(own, positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]);
      if (skin && bones) {
        vec3.zero(point);
        for (let at = vertex * BONES_PER_VERTEX; at < (vertex + 1) * BONES_PER_VERTEX; at++)
          vec3.scaleAndAdd(point, point, vec3.transformMat4(part, own, bones[skin.bones[at]]), skin.weights[at]);
      } else vec3.transformMat4(point, own, this.matrices[node]);
      visit(point, vertex);
    }
  }
}

/** How a scene looks when it opens: at the start of its first motion. */
export const firstPose = (scene: Scene): Pose => new Pose(scene).set(scene.motions[0], 0);

/** From a scene to the camera that first sees it. A model is seen from the front, a little to the left and above. */
export const firstDirection = ({ isMap }: Scene): Vector => (isMap ? [0, 1.2, 1] : [-0.4, 0.28, 1]);
