import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Pose } from '../../../model/scene/pose';
import { faceNormal } from '../../../model/scene/triangles';
import { contextOf, decodeAs, formatOf } from '../../../testing/assets';
import { CORPUS, corpusBytes, corpusPath } from '../../../testing/corpus';
import { corpusTable } from '../../../testing/corpus-table';
import { gltfErrors, largestGap, loadGlb } from '../../../testing/gltf';
import { encodeGlb } from '../../../workspace/convert/glb';
import { readAnimation } from './read-animation';
import { readMesh } from './read-mesh';

const bytesOf = (path: string) => corpusBytes(`arz/models/${path}`);
const paths = CORPUS ? readdirSync(corpusPath('arz/models'), { recursive: true, encoding: 'utf8' }) : [];
const siblings = Object.fromEntries(paths.map((path) => [path, async () => bytesOf(path)]));
const sceneOf = (path: string, settings = {}) => decodeAs('scene', bytesOf(path), { path, siblings, settings });
const boxOf = (text: string) => text.split(' ').map(Number);

async function named(path: string, role: string) {
  const references = await formatOf(bytesOf(path)).references(bytesOf(path), contextOf({ path }));
  return (
    references
      .filter((reference) => reference.role === role)
      .map(({ path }) => path)
      .join(';') || '-'
  );
}

describe.skipIf(!CORPUS)('real files', () => {
  test.each(corpusTable('arz/models/meshes.tsv'))('$file has its counts, its box and its paths', async (row) => {
    const { mesh, warnings } = readMesh(bytesOf(row.file));
    const { version, vertices, indices, groups, bones, materials } = mesh;
    expect(warnings.list).toEqual([]);
    expect(
      [version, vertices.count, indices.length / 3, groups.length, bones.length, materials.length, vertices.layout].map(
        String,
      ),
    ).toEqual([row.version, row.vertices, row.triangles, row.groups, row.bones, row.materials, row.layout]);
    expect([await named(row.file, 'texture'), await named(row.file, 'record')]).toEqual([row.textures, row.records]);

    const { shape } = await sceneOf(row.file);
    const glb = await encodeGlb(shape);
    expect(await gltfErrors(glb)).toEqual([]);
    const { min, max } = (await loadGlb(glb)).pose();
    expect(largestGap([min, max], boxOf(row.box))).toBeLessThan(0.001);
    const [{ positions, normals, surfaces }] = shape.meshes;
    const facing = Array.from({ length: surfaces[0].indices.length / 3 }, (_, triangle) => {
      const normal = new Float32Array(3);
      faceNormal(normal, positions, surfaces[0].indices, triangle * 3);
      return (
        normal.reduce((dot, part, axis) => dot + part * normals[surfaces[0].indices[triangle * 3] * 3 + axis], 0) > 0
      );
    });
    expect(facing.filter(Boolean).length / facing.length).toBeGreaterThan(0.9);
  });

  test.each(corpusTable('arz/models/animations.tsv'))('$file finds its mesh and poses it', async (row) => {
    const { tracks, frameCount, framesPerSecond } = readAnimation(bytesOf(row.file));
    expect([tracks.length, frameCount, framesPerSecond].map(String)).toEqual([row.tracks, row.frames, row.rate]);
    expect(await named(row.file, 'record')).toBe(row.records);
    const { shape, settings, warnings } = await sceneOf(row.file, { travel: 'stored' });
    if (row.mesh === '-') return expect(warnings).toEqual([expect.stringContaining('holds only animation')]);
    expect(settings[0].value).toBe(row.mesh);
    const { min, max } = (await loadGlb(await encodeGlb(shape))).pose(0, row.frame / row.rate);
    expect(largestGap([min, max], boxOf(row.posed_box))).toBeLessThan(0.001);
  });

  test('a mesh gets its texture and only the animations that fit it, and walks in place', async () => {
    const { shape, warnings } = await sceneOf('creatures/ambient/dog/dog01.msh');
    expect([warnings, shape.textures.length, shape.motions.map(({ name }) => name).sort()]).toEqual([
      [],
      1,
      ['dog_walk', 'dogsit'],
    ]);
    const walk = shape.motions.find(({ name }) => name === 'dog_walk');
    const [start, end] = [0, walk.duration].map((time) => [...new Pose(shape).set(walk, time).matrices[1]]);
    expect(largestGap(start, end)).toBeLessThan(0.05);
    expect((await sceneOf('creatures/defenses/banner01a.msh')).shape.motions).toEqual([]);
  });
});
