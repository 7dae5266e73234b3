// Writes binary glTF 2.0: https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html

import { Document, type Mesh as GltfMesh, type Material, WebIO } from '@gltf-transform/core';
import type { Bytes } from '../../../bytes/arrays';
import { linearColours } from '../../../model/scene/colours';
import { firstPose } from '../../../model/scene/pose';
import type { Mesh, Scene } from '../../../model/shapes/scene';
import { type AddAccessor, accessorsOf } from './accessors';
import { addMaterials, UnlitMaterials } from './materials';
import { addMotions } from './motions';

/** glTF keeps the largest 16-bit index for another use. */
const MAX_SHORT_VERTICES = 0xffff;

/** A scene with its skins, textures and motions, upright and in metres. It has the meshes that show when it opens. */
export async function encodeGlb(scene: Scene, warn?: (message: string) => void): Promise<Bytes> {
  const document = new Document();
  const root = document.getRoot();
  root.getAsset().generator = 'Rummage';
  const addAccessor = accessorsOf(document);
  const nodes = scene.nodes.map(({ name, translation, rotation, scale, source }) =>
    document
      .createNode(name)
      .setTranslation(translation)
      .setRotation(rotation)
      .setScale(scale)
      .setExtras(source === undefined ? {} : { source }),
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
  const meshes: GltfMesh[] = [];
  const { isShown } = firstPose(scene);
  scene.nodes.forEach(({ mesh }, index) => {
    if (mesh === undefined || !isShown[index]) return;
    const { skin } = scene.meshes[mesh];
    meshes[mesh] ??= addMesh(document, scene.meshes[mesh], materials, addAccessor);
    // A skin ignores the transforms above its mesh. They still keep the model upright in programs that ignore skins.
    nodes[index].setMesh(meshes[mesh]).setSkin(skin ? skins[skin.skeleton] : null);
  });
  addMotions(document, scene.motions, nodes, addAccessor);
  if (scene.motions.some(({ tracks }) => tracks.some(({ property }) => property === 'visibility')))
    warn?.(`a .glb cannot show and hide parts, so it has those that "${scene.motions[0].name}" starts with`);
  if (scene.materials.some(({ textureMotion }) => textureMotion))
    warn?.('a .glb cannot move textures, so they stand still');
  return new WebIO().registerExtensions([UnlitMaterials]).writeBinary(document);
}

function addMesh(document: Document, mesh: Mesh, materials: readonly Material[], addAccessor: AddAccessor): GltfMesh {
  const { name, positions, normals, uvs, lightmapUvs, colours, skin, surfaces } = mesh;
  const vertexCount = positions.length / 3;
  const surfaceMaterials = surfaces.map(({ material }) => (material === undefined ? null : materials[material]));
  // glTF demands every set of coordinates up to the last that a material uses.
  const zerosIf = (isNeeded: unknown): Float32Array<ArrayBuffer> | undefined =>
    isNeeded ? new Float32Array(vertexCount * 2) : undefined;
  const second = lightmapUvs ?? zerosIf(surfaceMaterials.some((material) => material?.getOcclusionTexture()));
  const first = uvs ?? zerosIf(second ?? surfaceMaterials.some((material) => material?.getBaseColorTexture()));
  const attributes = Object.entries({
    POSITION: addAccessor('VEC3', positions),
    NORMAL: normals && addAccessor('VEC3', normals),
    TEXCOORD_0: first && addAccessor('VEC2', first),
    TEXCOORD_1: second && addAccessor('VEC2', second),
    COLOR_0: colours && addAccessor('VEC4', colours, linearColours).setNormalized(true),
    JOINTS_0: skin && addAccessor('VEC4', skin.bones),
    WEIGHTS_0: skin && addAccessor('VEC4', skin.weights),
  });
  const added = document.createMesh(name);
  surfaces.forEach(({ indices }, surface) => {
    const primitive = document.createPrimitive().setMaterial(surfaceMaterials[surface]);
    primitive.setIndices(
      addAccessor('SCALAR', indices, (all) => (vertexCount > MAX_SHORT_VERTICES ? all : new Uint16Array(all))),
    );
    for (const [semantic, accessor] of attributes) if (accessor) primitive.setAttribute(semantic, accessor);
    added.addPrimitive(primitive);
  });
  return added;
}
