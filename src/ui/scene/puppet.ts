import {
  AnimationClip,
  AnimationMixer,
  Bone,
  type Box3,
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  DoubleSide,
  LinearFilter,
  LinearMipmapLinearFilter,
  LoopOnce,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  QuaternionKeyframeTrack,
  RepeatWrapping,
  Skeleton,
  SkinnedMesh,
  SRGBColorSpace,
  Vector3,
  VectorKeyframeTrack,
} from 'three';
import type { Bitmap } from '../../model/shapes/picture';
import { BONES_PER_VERTEX, type Motion, type Scene, type Mesh as SceneMesh } from '../../model/shapes/scene';

const CLAY = '#b9b2a6';
const WIRE = '#8b8d93';
const PROPERTIES = { translation: 'position', rotation: 'quaternion', scale: 'scale' } as const;
/** Enough to frame a model by. */
const VERTICES_MEASURED = 500;

export interface Look {
  textures: boolean;
  wireframe: boolean;
  bones: boolean;
}

/** A scene as three.js objects, which can be posed. */
export class Puppet {
  readonly root: Object3D;
  private readonly nodes: Object3D[];
  private readonly skeletons: Skeleton[];
  private readonly textures: DataTexture[];
  private readonly meshes: Mesh[] = [];
  /** The scene's, and last one for surfaces without any. */
  private readonly materials: MeshLambertMaterial[];
  private readonly mixer: AnimationMixer;
  private clip?: AnimationClip;

  constructor(private readonly scene: Scene) {
    const bones = new Set(scene.skeletons.flatMap((skeleton) => skeleton.bones));
    this.nodes = scene.nodes.map(({ translation, rotation, scale }, index) => {
      const node = bones.has(index) ? new Bone() : new Object3D();
      node.position.fromArray(translation);
      node.quaternion.fromArray(rotation);
      node.scale.fromArray(scale);
      return node;
    });
    scene.nodes.forEach(({ parent }, index) => this.nodes[parent]?.add(this.nodes[index]));
    this.root = this.nodes[0];
    this.skeletons = scene.skeletons.map(
      ({ bones, inverseBinds }) =>
        new Skeleton(
          bones.map((bone) => this.nodes[bone] as Bone),
          bones.map((_, index) => new Matrix4().fromArray(inverseBinds, index * 16)),
        ),
    );
    this.textures = scene.textures.map(({ bitmap }) => toTexture(bitmap));
    this.materials = Array.from(
      { length: scene.materials.length + 1 },
      () => new MeshLambertMaterial({ side: DoubleSide }),
    );
    for (const mesh of scene.meshes) this.addMesh(mesh);
    this.mixer = new AnimationMixer(this.root);
  }

  setLook({ textures, wireframe }: Look): void {
    this.materials.forEach((material, index) => {
      const { texture, alphaCutoff = 0 } = this.scene.materials[index] ?? {};
      const map = textures && !wireframe && texture !== undefined ? this.textures[texture] : null;
      material.setValues({ map, wireframe, alphaTest: alphaCutoff, color: map ? 'white' : wireframe ? WIRE : CLAY });
      material.needsUpdate = true;
    });
  }

  /** Without a motion it takes its pose at rest. */
  setMotion(motion: Motion | undefined): void {
    if (this.clip) this.mixer.uncacheClip(this.clip);
    const tracks = motion?.tracks.map(({ node, property, times, values }) => {
      const Track = property === 'rotation' ? QuaternionKeyframeTrack : VectorKeyframeTrack;
      return new Track(`${this.nodes[node].uuid}.${PROPERTIES[property]}`, times, values);
    });
    this.clip = motion && new AnimationClip(motion.name, motion.duration, tracks);
  }

  pose(time: number): void {
    if (this.clip) {
      const action = this.mixer.clipAction(this.clip).reset().setLoop(LoopOnce, 1).play();
      action.clampWhenFinished = true;
      action.time = time;
      this.mixer.update(0);
    }
    this.root.updateMatrixWorld(true);
  }

  /** Widens `box` by the present pose: its meshes, and its bones if they are shown. */
  measure(box: Box3, withBones: boolean): void {
    const point = new Vector3();
    for (const mesh of this.meshes) {
      const { count } = mesh.geometry.getAttribute('position');
      for (let vertex = 0; vertex < count; vertex += Math.ceil(count / VERTICES_MEASURED)) {
        box.expandByPoint(mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld));
      }
    }
    if (!withBones) return;
    for (const bone of this.skeletons.flatMap(({ bones }) => bones)) box.expandByPoint(bone.getWorldPosition(point));
  }

  /** Materials are left to the garbage collector: disposing of them would drop the shaders that the next model needs. */
  dispose(): void {
    for (const held of [...this.meshes.map(({ geometry }) => geometry), ...this.textures, ...this.skeletons])
      held.dispose();
  }

  private addMesh({ positions, normals, uvs, skin, surfaces }: SceneMesh): void {
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
    const indices = new Uint32Array(surfaces.reduce((count, surface) => count + surface.indices.length, 0));
    let start = 0;
    for (const surface of surfaces) {
      indices.set(surface.indices, start);
      geometry.addGroup(start, surface.indices.length, surface.material ?? this.scene.materials.length);
      start += surface.indices.length;
    }
    geometry.setIndex(new BufferAttribute(indices, 1));
    if (normals) geometry.setAttribute('normal', new BufferAttribute(normals, 3));
    else geometry.computeVertexNormals();
    if (uvs) geometry.setAttribute('uv', new BufferAttribute(uvs, 2));
    const mesh = new (skin ? SkinnedMesh : Mesh)(geometry, this.materials);
    if (skin && mesh instanceof SkinnedMesh) {
      geometry.setAttribute('skinIndex', new BufferAttribute(skin.bones, BONES_PER_VERTEX));
      geometry.setAttribute('skinWeight', new BufferAttribute(skin.weights, BONES_PER_VERTEX));
      mesh.bind(this.skeletons[skin.skeleton], new Matrix4());
    }
    mesh.frustumCulled = false;
    this.meshes.push(mesh);
    this.root.add(mesh);
  }
}

function toTexture({ rgba, width, height }: Bitmap): DataTexture {
  return Object.assign(new DataTexture(rgba, width, height), {
    colorSpace: SRGBColorSpace,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}
