import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CORPUS, corpusBytes, corpusPath, sha256 } from '../../../testing/corpus';
import { gltfErrors, largestGap, loadGlb } from '../../../testing/gltf';
import { sceneOf, structureOf } from '../../../testing/models';
import { encodeGlb } from '../../../workspace/convert/glb';
import { structureToJson } from '../../../workspace/convert/structure-json';

const names = CORPUS ? readdirSync(corpusPath('gr2')).filter((name) => name.endsWith('.gr2')) : [];
const read = (name: string) => corpusBytes(`gr2/${name}`);
const hashOf = (numbers: ArrayBufferView) =>
  sha256(new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength));
const INCHES = 39.37008;

describe.skipIf(!CORPUS)('real files', () => {
  describe.each(names)('%s', (path) => {
    const expected = JSON.parse(Buffer.from(read(`${path}.expected.json`)).toString());

    test('has the expected sections and tree', async () => {
      const { shape, warnings } = await structureOf(read(path));
      expect(warnings).toEqual([]);
      expect(shape.parts.map((part) => [sha256(part.read()), part.details.Pointers])).toEqual(
        expected.sections.map((section) => [section.sha256, section.relocations]),
      );
      const { json, failures } = structureToJson(shape);
      const { data } = JSON.parse(Buffer.from(json).toString());
      expect(failures).toEqual([]);
      for (const list of ['Models', 'Meshes', 'Skeletons', 'Materials', 'Animations', 'Textures']) {
        expect(data[list].length, list).toBe(expected.counts[list.toLowerCase()]);
      }
    });

    test('has the expected scene, and exports it as valid glTF', async () => {
      const { shape } = await sceneOf(read(path), { path });
      const meshes = shape.meshes.map(({ name, positions, surfaces }) => [
        name,
        hashOf(positions),
        hashOf(Uint32Array.from(surfaces.flatMap(({ indices }) => [...indices]))),
      ]);
      expect(meshes.sort()).toEqual(
        expected.meshes.map((mesh) => [mesh.name, mesh.positionsSha256, mesh.indicesSha256]).sort(),
      );
      expect(shape.textures.map(({ bitmap }) => sha256(bitmap.rgba)).sort()).toEqual(
        expected.textures.flatMap(({ rgbaSha256 }) => rgbaSha256 ?? []).sort(),
      );
      expect(shape.skeletons.flatMap(({ bones }) => bones).length).toBe(expected.counts.bones);
      expect(shape.motions.map(({ duration }) => duration)).toEqual(
        expected.animations.map(({ duration }) => duration),
      );
      expect(await gltfErrors(await encodeGlb(shape))).toEqual([]);
    });

    test.runIf(expected.poses?.length)('takes the expected poses in another glTF loader', async () => {
      const { shape, warnings } = await sceneOf(read(path), { path });
      expect(warnings).toEqual([]);
      const { pose } = await loadGlb(await encodeGlb(shape));
      const inFileAxes = ([x, y, z]: number[]) => [x * INCHES, -z * INCHES, y * INCHES];
      for (const { time, boneWorldPositions, skinnedMin, skinnedMax } of expected.poses) {
        const { min, max, bonePositions } = pose(0, time);
        const corners = [
          [min[0], min[1], max[2]],
          [max[0], max[1], min[2]],
        ].map(inFileAxes);
        expect(largestGap(bonePositions.map(inFileAxes), boneWorldPositions)).toBeLessThan(1e-3);
        expect(largestGap(corners, [skinnedMin, skinnedMax])).toBeLessThan(1e-3);
      }
    });
  });

  const together = () => Object.fromEntries(names.map((name) => [name, read(name)]));
  const openAmongAll = (path: string) => sceneOf(read(path), { path, siblings: together() });

  test('files opened together pair only with their own kin', async () => {
    const motionsOf = async (path: string) => (await openAmongAll(path)).shape.motions.map(({ name }) => name);
    expect(await motionsOf('metin2_scholar.gr2')).toEqual(['metin2_scholar_dead', 'metin2_scholar_run']);
    expect(await motionsOf('kguardian90_7.gr2')).toEqual(['guardian_basis-center']);
    expect(await motionsOf('nwn2_werewolf_skel.gr2')).toEqual([]);
    expect((await openAmongAll('nwn2_chandelier_idle.gr2')).shape.meshes).toEqual([]);
  });

  test('a running figure stays on the ground', async () => {
    const { pose } = await loadGlb(await encodeGlb((await openAmongAll('metin2_scholar_run.gr2')).shape));
    expect(Math.abs(pose(0, 0).min[1])).toBeLessThan(0.15);
  });

  test('packed curves take a figure from standing to lying on the ground', async () => {
    const { shape, warnings } = await openAmongAll('metin2_scholar_dead.gr2');
    expect(warnings?.filter((warning) => !warning.includes('texture'))).toEqual([]);
    const { pose } = await loadGlb(await encodeGlb(shape));
    const [first, last] = [0, shape.motions[0].duration].map((time) => pose(0, time).bonePositions.map(([, y]) => y));
    expect(Math.max(...first)).toBeGreaterThan(1.4);
    expect(Math.max(...last)).toBeLessThan(0.5);
    expect(Math.min(...first, ...last)).toBeGreaterThan(-0.15);
  });
});
