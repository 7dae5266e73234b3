import {
  Bone,
  type Box3,
  type BufferGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  type Mesh,
  type MeshLambertMaterial,
  type Raycaster,
  Skeleton,
  Vector3,
} from 'three';
import { Pose } from '../../model/scene/pose';
import type { Motion, Scene } from '../../model/shapes/scene';
import { BoneOverlay } from './bone-overlay';
import { isHoleAt, type Look, SceneMaterials } from './materials';
import { type DrawnMesh, drawRigid, drawSkinned, toGeometry } from './meshes';

/** Enough to frame a scene by. They are shared among its nodes, but no node gets fewer than the least. */
const VERTICES_MEASURED = { all: 20_000, least: 4 };

/** A scene as three.js objects, which can be posed. */
export class SceneObjects {
  readonly root = new Group();
  private readonly pose: Pose;
  private readonly materials: SceneMaterials;
  private readonly skeletons: Skeleton[];
  private readonly meshes: DrawnMesh[] = [];
  private readonly bones: BoneOverlay;

  constructor(readonly scene: Scene) {
    this.pose = new Pose(scene);
    this.materials = new SceneMaterials(scene);
    this.bones = new BoneOverlay(scene);
    this.skeletons = scene.skeletons.map(
      ({ bones, inverseBinds }) =>
        new Skeleton(
          bones.map(() => new Bone()),
          bones.map((_, index) => new Matrix4().fromArray(inverseBinds, index * 16)),
        ),
    );
    const nodesByMesh = scene.meshes.map((): number[] => []);
    scene.nodes.forEach(({ mesh }, node) => nodesByMesh[mesh ?? -1]?.push(node));
    scene.meshes.forEach((mesh, index) => {
      const nodes = nodesByMesh[index];
      if (nodes.length === 0) return;
      const materials = mesh.surfaces.map(({ material }) => this.materials.get(material, mesh.colours !== undefined));
      const drawn = mesh.skin
        ? drawSkinned(toGeometry(mesh), materials, nodes, this.skeletons[mesh.skin.skeleton])
        : drawRigid(toGeometry(mesh), materials, nodes);
      this.meshes.push(drawn);
      this.root.add(...drawn.objects);
    });
    this.root.add(this.bones).traverse((object) => (object.frustumCulled = false));
  }

  setLook(look: Look): void {
    this.materials.setLook(look);
    this.bones.visible = look.bones;
  }

  /** Without a motion it takes its pose at rest. */
  setPose(motion: Motion | undefined, time: number, groups: ReadonlyMap<string, boolean>): void {
    const pose = this.pose.set(motion, time, groups);
    this.scene.skeletons.forEach(({ bones }, skeleton) =>
      bones.forEach((node, bone) => this.skeletons[skeleton].bones[bone].matrixWorld.fromArray(pose.matrices[node])),
    );
    for (const drawn of [...this.meshes, this.bones]) drawn.follow(pose);
    this.materials.setTime(motion ? time : 0);
    this.root.updateMatrixWorld(true);
  }

  /** Widens `box` by what is shown of the node `top` and those below it, in the present pose. */
  measure(box: Box3, top = 0): Box3 {
    const { pose, scene } = this;
    const below = new Set([top]);
    scene.nodes.forEach(({ parent }, node) => below.has(parent) && below.add(node));
    const nodes = [...below].filter((node) => pose.isShown[node] && scene.nodes[node].mesh !== undefined);
    const countOf = (node: number): number => scene.meshes[scene.nodes[node].mesh as number].positions.length / 3;
    const step = nodes.reduce((sum, node) => sum + countOf(node), 0) / VERTICES_MEASURED.all;
    const point = new Vector3();
    for (const node of nodes) {
      const ownStep = Math.ceil(Math.min(step, countOf(node) / VERTICES_MEASURED.least));
      pose.visitVertices(node, (position) => box.expandByPoint(point.fromArray(position)), ownStep);
    }
    if (top !== 0 || !this.bones.visible) return box;
    for (const { matrixWorld } of this.skeletons.flatMap(({ bones }) => bones))
      box.expandByPoint(point.setFromMatrixPosition(matrixWorld));
    return box;
  }

  /** The node that names the file of the nearest thing on a ray. Of several it is the innermost. */
  sourceNodeOn(ray: Raycaster): number | undefined {
    const objects = this.meshes.flatMap((drawn) => drawn.objects).filter(({ visible }) => visible);
    for (const object of objects) object.computeBoundingSphere();
    const { nodes } = this.scene;
    for (const hit of ray.intersectObjects<Mesh<BufferGeometry, MeshLambertMaterial[]>>(objects, false)) {
      const material = hit.object.material[hit.face?.materialIndex ?? 0];
      if (isHoleAt(material, hit.uv)) continue;
      let node = this.meshes.map((drawn) => drawn.nodeOf(hit)).find((found) => found !== undefined) ?? -1;
      while (node >= 0 && nodes[node].source === undefined) node = nodes[node].parent;
      if (node >= 0) return node;
      // What is seen through water can be clicked through it.
      if (!material.transparent) break;
    }
    return undefined;
  }

  dispose(): void {
    for (const object of [...this.meshes.flatMap((drawn) => drawn.objects), this.bones]) {
      object.geometry.dispose();
      if (object instanceof InstancedMesh) object.dispose();
    }
    for (const held of [this.materials, ...this.skeletons]) held.dispose();
  }
}
