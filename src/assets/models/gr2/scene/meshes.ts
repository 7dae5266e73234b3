import { damaged } from '../../../../bytes/errors';
import { BONES_PER_VERTEX, type Mesh, type Skin, type Surface } from '../../../../model/shapes/scene';
import { expectFinite, normalise } from '../../common/numbers';
import type { Warnings } from '../../common/warnings';
import type { Gr2Array, Gr2Object } from '../objects';
import type { Figure } from './figures';

type MaterialFinder = (material: Gr2Object | undefined) => number | undefined;

/** Nothing for a mesh without triangles. */
export function readMesh(
  mesh: Gr2Object,
  figure: Figure | undefined,
  findMaterial: MaterialFinder,
  warnings: Warnings,
): Mesh | undefined {
  const vertices = mesh.object('PrimaryVertexData')?.array('Vertices');
  const topology = mesh.object('PrimaryTopology');
  if (!vertices || !topology) return undefined;
  const positions = attribute(vertices, 'Position', 3);
  if (!positions) throw damaged('its vertices have no position');
  const surfaces = readSurfaces(mesh, topology, vertices.count, findMaterial);
  if (surfaces.length === 0) return undefined;
  const normals = attribute(vertices, 'Normal', 3);
  for (let at = 0; normals && at < normals.length; at += 3) normalise(normals, at, 3);
  return {
    name: mesh.name,
    positions: expectFinite('a position', positions),
    normals,
    // Exporters leave junk in the coordinates of faces that were never mapped.
    uvs: attribute(vertices, 'TextureCoordinates0', 2)?.map((value) => (Number.isFinite(value) ? value : 0)),
    skin: figure && readSkin(mesh, vertices, figure, warnings),
    surfaces,
  };
}

function attribute(vertices: Gr2Array, name: string, width: number): Float32Array<ArrayBuffer> | undefined {
  const member = vertices.type.byName.get(name);
  return member && vertices.column(member, width);
}

function readSurfaces(
  mesh: Gr2Object,
  topology: Gr2Object,
  vertexCount: number,
  findMaterial: MaterialFinder,
): Surface[] {
  const wide = topology.array('Indices')?.numbers();
  // Some exporters declare the short ones as signed.
  const indices = new Uint32Array(wide ?? new Uint16Array(topology.array('Indices16')?.numbers() ?? []));
  const stray = indices.find((index) => index >= vertexCount);
  if (stray !== undefined) throw damaged(`a triangle uses vertex ${stray}, but there are ${vertexCount}`);
  const triangleCount = Math.floor(indices.length / 3);
  const bindings = mesh.list('MaterialBindings');
  const surface = (first: number, count: number, binding: number): Surface[] => {
    if (first < 0 || count < 0 || first + count > triangleCount) {
      throw damaged(`a group takes ${count} triangles from number ${first} on, but there are ${triangleCount}`);
    }
    if (count === 0) return [];
    mesh.memory.spend(count * 3);
    const material = findMaterial(bindings[binding]?.object('Material'));
    return [{ indices: indices.subarray(first * 3, (first + count) * 3), material }];
  };
  const groups = topology.list('Groups');
  if (groups.length === 0) return surface(0, triangleCount, 0);
  return groups.flatMap((group) =>
    surface(group.integer('TriFirst'), group.integer('TriCount'), group.integer('MaterialIndex')),
  );
}

/** A vertex names bones by their place in the mesh's bindings. Without any, it follows the first binding. */
function readSkin(mesh: Gr2Object, vertices: Gr2Array, figure: Figure, warnings: Warnings): Skin | undefined {
  const boneNames = mesh.list('BoneBindings').map((binding) => binding.string('BoneName'));
  if (figure.skeleton === undefined || boneNames.length === 0) return undefined;
  const bound = boneNames.map((name) => figure.bones.get(name));
  if (bound.includes(undefined)) {
    const name = boneNames[bound.indexOf(undefined)];
    warnings.warn(`the mesh "${mesh.name}" is bound to "${name}", which its skeleton lacks; the root bone stands in`);
  }
  const storedBones = attribute(vertices, 'BoneIndices', BONES_PER_VERTEX);
  const storedWeights = attribute(vertices, 'BoneWeights', BONES_PER_VERTEX);
  const bones = new Uint16Array(vertices.count * BONES_PER_VERTEX);
  const weights = new Float32Array(bones.length);
  for (let start = 0; start < bones.length; start += BONES_PER_VERTEX) {
    let used = start;
    let total = 0;
    for (let at = start; at < start + BONES_PER_VERTEX; at++) {
      const weight = Math.min(1, storedWeights?.[at] ?? 0);
      if (!(weight > 0)) continue;
      const bone = bound[storedBones?.[at] ?? 0] ?? 0;
      let slot = start;
      while (slot < used && bones[slot] !== bone) slot++;
      used = Math.max(used, slot + 1);
      bones[slot] = bone;
      weights[slot] += weight;
      total += weight;
    }
    for (let at = start; at < used; at++) weights[at] /= total;
    if (used === start) {
      bones[start] = bound[storedBones?.[start] ?? 0] ?? 0;
      weights[start] = 1;
    }
  }
  return { skeleton: figure.skeleton, bones, weights };
}
