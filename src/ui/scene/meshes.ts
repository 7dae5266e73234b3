import {
  BufferAttribute,
  BufferGeometry,
  InstancedMesh,
  type Intersection,
  type Material,
  Matrix4,
  type Object3D,
  type Skeleton,
  SkinnedMesh,
} from 'three';
import { linearColours } from '../../model/scene/colours';
import type { Pose } from '../../model/scene/pose';
import { BONES_PER_VERTEX, type Mesh } from '../../model/shapes/scene';

const MIRROR = new Matrix4().makeScale(-1, 1, 1);

/** One mesh, on all the nodes that show it. */
export interface DrawnMesh {
  objects: (InstancedMesh | SkinnedMesh)[];
  follow(pose: Pose): void;
  /** The node that a ray has hit, if it hit this mesh. */
  nodeOf(hit: Intersection): number | undefined;
}

/** Its groups are the mesh's surfaces, in order. */
export function toGeometry({ positions, normals, uvs, lightmapUvs, colours, skin, surfaces }: Mesh): BufferGeometry {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  const indices = new Uint32Array(surfaces.reduce((count, surface) => count + surface.indices.length, 0));
  let start = 0;
  surfaces.forEach((surface, index) => {
    indices.set(surface.indices, start);
    geometry.addGroup(start, surface.indices.length, index);
    start += surface.indices.length;
  });
  geometry.setIndex(new BufferAttribute(indices, 1));
  if (normals) geometry.setAttribute('normal', new BufferAttribute(normals, 3));
  else geometry.computeVertexNormals();
  if (uvs) geometry.setAttribute('uv', new BufferAttribute(uvs, 2));
  if (lightmapUvs) geometry.setAttribute('uv1', new BufferAttribute(lightmapUvs, 2));
  if (colours) geometry.setAttribute('color', new BufferAttribute(linearColours(colours), 4, true));
  if (skin) {
    geometry.setAttribute('skinIndex', new BufferAttribute(skin.bones, BONES_PER_VERTEX));
    geometry.setAttribute('skinWeight', new BufferAttribute(skin.weights, BONES_PER_VERTEX));
  }
  return geometry;
}

/** Draws all the nodes with one call a surface, and a second for those that mirror, whose triangles wind the other way. */
export function drawRigid(geometry: BufferGeometry, materials: Material[], nodes: readonly number[]): DrawnMesh {
  const objects = [0, 1].map(() => new InstancedMesh(geometry, materials, nodes.length));
  objects[1].scale.x = -1;
  const matrix = new Matrix4();
  let drawnNodes: number[][] = [];
  return {
    objects,
    follow({ matrices, isShown }) {
      drawnNodes = [[], []];
      for (const node of nodes) {
        if (!isShown[node]) continue;
        const side = Number(matrix.fromArray(matrices[node]).determinant() < 0);
        objects[side].setMatrixAt(drawnNodes[side].push(node) - 1, side ? matrix.premultiply(MIRROR) : matrix);
      }
      objects.forEach((object, side) => {
        object.count = drawnNodes[side].length;
        object.visible = object.count > 0;
        object.instanceMatrix.needsUpdate = true;
      });
    },
    nodeOf: ({ object, instanceId = 0 }) => drawnNodes[(objects as Object3D[]).indexOf(object)]?.[instanceId],
  };
}

export function drawSkinned(
  geometry: BufferGeometry,
  materials: Material[],
  nodes: readonly number[],
  skeleton: Skeleton,
): DrawnMesh {
  const objects = nodes.map(() => Object.assign(new SkinnedMesh(geometry, materials), { matrixAutoUpdate: false }));
  for (const object of objects) object.bind(skeleton, new Matrix4());
  return {
    objects,
    follow({ matrices, isShown }) {
      objects.forEach((object, index) => {
        // Only the bones place the vertices, but this tells three.js whether they are mirrored.
        object.matrix.fromArray(matrices[nodes[index]]);
        object.visible = isShown[nodes[index]];
      });
    },
    nodeOf: ({ object }) => nodes[(objects as Object3D[]).indexOf(object)],
  };
}
