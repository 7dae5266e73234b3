import { checkLimit } from '../../../bytes/limits';
import { IDENTITY } from '../../../model/scene/transforms';
import type { Bitmap } from '../../../model/shapes/picture';
import type { Material, Mesh, Motion, Scene, SceneNode, Texture } from '../../../model/shapes/scene';

/** The fullest real maps have about a tenth of this. */
const MAX_NODES = 200_000;
const MAX_TRACKS = 200_000;
/** A speed beyond this, or as many times too slow, is junk in the file. The model then stays at rest. */
const MAX_SPEED = 1000;
/** The motion in which all the parts of a scene play their own. */
const COMMON_MOTION = 'Everything';

/** By default a node lies on the root, and neither moves, turns nor scales. */
export type NewNode = Partial<SceneNode> & Pick<SceneNode, 'name'>;

/** Puts a scene together. Each `add` gives the index of what it added. */
export class SceneBuilder {
  readonly scene: Scene = { nodes: [], skeletons: [], meshes: [], materials: [], textures: [], motions: [] };
  private readonly textureNumbers = new Map<Bitmap, Map<Texture['wrap'], number>>();
  /** The numbers that each model's meshes have here. */
  private readonly modelMeshes = new Map<Scene, number[]>();
  private gapMesh?: number;

  constructor(root: NewNode) {
    this.addNode({ ...root, parent: -1 });
  }

  addNode(node: NewNode): number {
    checkLimit('the number of nodes', this.scene.nodes.length + 1, MAX_NODES);
    return this.scene.nodes.push({ ...IDENTITY, ...node, parent: node.parent ?? 0 }) - 1;
  }

  addMesh(mesh: Mesh): number {
    return this.scene.meshes.push(mesh) - 1;
  }

  addMaterial(material: Material): number {
    return this.scene.materials.push(material) - 1;
  }

  /** A bitmap that many models have loaded is stored once. */
  addTexture(texture: Texture): number {
    const byWrap = this.textureNumbers.get(texture.bitmap) ?? new Map<Texture['wrap'], number>();
    const number = byWrap.get(texture.wrap) ?? this.scene.textures.push(texture) - 1;
    this.textureNumbers.set(texture.bitmap, byWrap.set(texture.wrap, number));
    return number;
  }

  /**
   * Places a model, whose meshes, materials and textures are stored once however often it is placed. `placement` takes
   * the place of the model's root, so the two files must have the same axes and units. The model's first motion
   * repeats at `speed`, and 0 keeps it at rest.
   */
  addInstance(model: Scene, placement: NewNode, speed = 1): number {
    const { scene } = this;
    const first = scene.nodes.length;
    const firstSkeleton = scene.skeletons.length;
    for (const skeleton of model.skeletons)
      scene.skeletons.push({ ...skeleton, bones: skeleton.bones.map((bone) => first + bone) });
    const meshes = this.meshesOf(model, firstSkeleton).map((number, own) => {
      const { skin } = model.meshes[own];
      const skeleton = firstSkeleton + (skin?.skeleton ?? 0);
      if (!skin || scene.meshes[number].skin?.skeleton === skeleton) return number;
      // Each instance has its own bones. The copy shares its vertices with the first.
      return this.addMesh({ ...scene.meshes[number], skin: { ...skin, skeleton } });
    });
    model.nodes.forEach((node, index) => {
      const mesh = node.mesh === undefined ? undefined : meshes[node.mesh];
      this.addNode(index === 0 ? { ...placement, mesh } : { ...node, parent: first + node.parent, mesh });
    });
    const [motion] = model.motions;
    if (!(motion?.duration > 0 && speed > 1 / MAX_SPEED && speed < MAX_SPEED)) return first;
    this.playFor(motion.duration / speed);
    for (const track of motion.tracks) {
      if (track.node === 0) continue;
      const times = speed === 1 ? track.times : track.times.map((time) => time / speed);
      const period = (track.period ?? motion.duration) / speed;
      const count = this.playFor(period).tracks.push({ ...track, node: first + track.node, times, period });
      checkLimit('the number of animation tracks', count, MAX_TRACKS);
    }
    return first;
  }

  /** Marks the place of the file `source`, which is absent or unreadable. The mark reaches 1 unit each way, times `scale`. */
  addGap(placement: NewNode & { source: string }): number {
    this.gapMesh ??= this.addMesh(octahedron(this.addMaterial({ name: 'Missing file', colour: [1, 0, 1] })));
    return this.addNode({ ...placement, mesh: this.gapMesh, isMissing: true });
  }

  /** The motion in which all parts play their own loops, made to last at least `seconds`. */
  playFor(seconds: number): Motion {
    const { motions } = this.scene;
    if (motions[0]?.name !== COMMON_MOTION) motions.unshift({ name: COMMON_MOTION, duration: 0, tracks: [] });
    motions[0].duration = Math.max(motions[0].duration, seconds);
    return motions[0];
  }

  private meshesOf(model: Scene, firstSkeleton: number): number[] {
    const known = this.modelMeshes.get(model);
    if (known) return known;
    const textureOf = (own?: number): number | undefined =>
      own === undefined ? undefined : this.addTexture(model.textures[own]);
    const materials = model.materials.map((material) =>
      this.addMaterial({ ...material, texture: textureOf(material.texture), lightmap: textureOf(material.lightmap) }),
    );
    const meshes = model.meshes.map(({ skin, surfaces, ...mesh }) =>
      this.addMesh({
        ...mesh,
        skin: skin && { ...skin, skeleton: firstSkeleton + skin.skeleton },
        surfaces: surfaces.map(({ indices, material }) => ({ indices, material: materials[material ?? -1] })),
      }),
    );
    this.modelMeshes.set(model, meshes);
    return meshes;
  }
}

const octahedron = (material: number): Mesh => ({
  name: 'Missing file',
  positions: Float32Array.of(1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1),
  surfaces: [
    { indices: Uint32Array.of(0, 2, 4, 4, 2, 1, 1, 2, 5, 5, 2, 0, 4, 3, 0, 1, 3, 4, 5, 3, 1, 0, 3, 5), material },
  ],
});
