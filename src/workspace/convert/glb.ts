import {
  type Accessor,
  Document,
  type GLTF,
  type Material,
  type Node,
  type TypedArray,
  WebIO,
} from '@gltf-transform/core';
import type { Bytes } from '../../bytes/arrays';
import { withoutExtension } from '../../model/paths';
import type { Mesh, Motion, Scene } from '../../model/shapes/scene';
import { toPng } from './png';

/** glTF keeps the largest 16-bit index for another use. */
const MAX_SHORT_VERTICES = 0xffff;

type AddAccessor = (type: GLTF.AccessorType, numbers: TypedArray) => Accessor;

/** A binary glTF file with the scene's skins, textures and motions, upright and in metres. */
export async function encodeGlb(scene: Scene): Promise<Bytes> {
  const document = new Document();
  const root = document.getRoot();
  root.getAsset().generator = 'Rummage';
  // A buffer is made on demand, since glTF allows no empty one.
  const addAccessor: AddAccessor = (type, numbers) =>
    document
      .createAccessor('', root.listBuffers()[0] ?? document.createBuffer())
      .setType(type)
      .setArray(numbers);
  const nodes = scene.nodes.map(({ name, translation, rotation, scale }) =>
    document.createNode(name).setTranslation(translation).setRotation(rotation).setScale(scale),
  );
  scene.nodes.forEach(({ parent }, index) => nodes[parent]?.addChild(nodes[index]));
  root.setDefaultScene(document.createScene(scene.nodes[0].name).addChild(nodes[0]));
  const skins = scene.skeletons.map(({ bones, inverseBinds }) =>
    bones.reduce(
      (skin, bone) => skin.addJoint(nodes[bone]),
      document.createSkin().setInverseBindMatrices(addAccessor('MAT4', inverseBinds)),
    ),
  );
  const materials = addMaterials(document, scene);
  // A skin ignores the transforms above its mesh. They still keep the model upright in programs that ignore skins.
  for (const mesh of scene.meshes) {
    const node = addMesh(document, mesh, materials, addAccessor);
    nodes[0].addChild(node.setSkin(mesh.skin ? skins[mesh.skin.skeleton] : null));
  }
  for (const motion of scene.motions) addMotion(document, motion, nodes, addAccessor);
  return new WebIO().writeBinary(document);
}

function addMaterials(document: Document, scene: Scene): Material[] {
  const textures = scene.textures.map(({ name, bitmap }) =>
    document.createTexture(withoutExtension(name)).setMimeType('image/png').setImage(toPng(bitmap)),
  );
  return scene.materials.map(({ name, texture, alphaCutoff }) => {
    const material = document.createMaterial(name).setMetallicFactor(0).setDoubleSided(true);
    if (texture !== undefined) material.setBaseColorTexture(textures[texture]);
    return alphaCutoff === undefined ? material : material.setAlphaMode('MASK').setAlphaCutoff(alphaCutoff);
  });
}

function addMesh(document: Document, mesh: Mesh, materials: readonly Material[], addAccessor: AddAccessor): Node {
  const { name, positions, normals, uvs, skin, surfaces } = mesh;
  const vertexCount = positions.length / 3;
  const surfaceMaterials = surfaces.map(({ material }) => (material === undefined ? null : materials[material]));
  const isTextured = surfaceMaterials.some((material) => material?.getBaseColorTexture());
  const coordinates = uvs ?? (isTextured ? new Float32Array(vertexCount * 2) : undefined);
  const attributes = Object.entries({
    POSITION: addAccessor('VEC3', positions),
    NORMAL: normals && addAccessor('VEC3', normals),
    TEXCOORD_0: coordinates && addAccessor('VEC2', coordinates),
    JOINTS_0: skin && addAccessor('VEC4', skin.bones),
    WEIGHTS_0: skin && addAccessor('VEC4', skin.weights),
  });
  const added = document.createMesh(name);
  surfaces.forEach(({ indices }, surface) => {
    const primitive = document.createPrimitive().setMaterial(surfaceMaterials[surface]);
    primitive.setIndices(addAccessor('SCALAR', vertexCount > MAX_SHORT_VERTICES ? indices : new Uint16Array(indices)));
    for (const [semantic, accessor] of attributes) if (accessor) primitive.setAttribute(semantic, accessor);
    added.addPrimitive(primitive);
  });
  return document.createNode(name).setMesh(added);
}

function addMotion(document: Document, motion: Motion, nodes: readonly Node[], addAccessor: AddAccessor): void {
  const animation = document.createAnimation(motion.name);
  for (const { node, property, times, values } of motion.tracks) {
    const sampler = document
      .createAnimationSampler()
      .setInput(addAccessor('SCALAR', times))
      .setOutput(addAccessor(property === 'rotation' ? 'VEC4' : 'VEC3', values));
    const channel = document
      .createAnimationChannel()
      .setSampler(sampler)
      .setTargetNode(nodes[node])
      .setTargetPath(property);
    animation.addSampler(sampler).addChannel(channel);
  }
}
