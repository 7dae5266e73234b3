import { describe, expect, test } from 'vitest';
import { mpq } from '../../../archives/mpq';
import { Pose } from '../../../model/scene/pose';
import { openWith } from '../../../testing/archives';
import { contextOf, decodeAs } from '../../../testing/assets';
import { CORPUS, corpusBytes } from '../../../testing/corpus';
import { corpusTable } from '../../../testing/corpus-table';
import { gltfErrors, largestGap } from '../../../testing/gltf';
import { encodeGlb } from '../../../workspace/convert/glb';
import { mdx } from '.';
import { readMdx } from './read';

const archives = new Map<string, ReturnType<typeof openWith>>();

async function modelBytes(file: string) {
  const [name, path] = file.split('!');
  if (!path) return corpusBytes(`mpq/loose/${file}`);
  const { paths, read } = await archives.getOrInsertComputed(name, () =>
    openWith(mpq, corpusBytes(`mpq/${name}`), name),
  );
  return read(paths().findIndex((other) => other.toLowerCase() === path.toLowerCase()));
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

describe.skipIf(!CORPUS)('real models', () => {
  test.each(corpusTable('mpq/loose/models.expected.tsv'))(
    '$file has its counts and its pose, and makes a valid .glb',
    async (row) => {
      const bytes = await modelBytes(row.file);
      const { model, warnings } = readMdx(bytes, 'utf-8');
      expect(warnings.list).toEqual([]);
      const counts = {
        version: model.version,
        vertices: sum(model.geosets.map(({ positions }) => positions.length / 3)),
        triangles: sum(model.geosets.map(({ indices }) => indices.length / 3)),
        bones: model.nodes.filter(({ kind }) => kind === 'bone').length,
        ...Object.fromEntries(
          ['geosets', 'nodes', 'materials', 'textures', 'sequences'].map((key) => [key, model[key].length]),
        ),
      };
      for (const [key, count] of Object.entries(counts)) expect(count, key).toBe(Number(row[key]));

      const { shape: scene } = await decodeAs('scene', bytes);
      expect(await gltfErrors(await encodeGlb(scene))).toEqual([]);
      if (row.sequence === '-') return;
      const motion = scene.motions.find(({ name }) => name === row.sequence);
      expect(Math.round(motion.duration * 1000)).toBe(Number(row.duration_ms));
      const pose = new Pose(scene).set(motion, 0.2);
      const shown = [...scene.nodes.keys()].filter(
        (node) => scene.nodes[node].mesh !== undefined && pose.isShown[scene.nodes[node].parent],
      );
      const lengthsOf = (meshes) => meshes.map(({ positions }) => positions.length).sort();
      expect(lengthsOf(shown.map((node) => scene.meshes[scene.nodes[node].mesh]))).toEqual(
        lengthsOf(row.shown.split(',').map((index) => model.geosets[index])),
      );
      const points: number[][] = [];
      for (const node of shown) pose.visitVertices(node, ([x, y, z]) => points.push([z * 50, x * 50, y * 50]));
      const box = [Math.min, Math.max].map((extreme) =>
        [0, 1, 2].map((axis) => extreme(...points.map((point) => point[axis]))),
      );
      expect(
        largestGap(
          box,
          [row.min, row.max].map((corner) => corner.split(',').map(Number)),
        ),
      ).toBeLessThan(0.2);
    },
  );

  const path = 'warcraft3/units/human/footman/footman.mdx';
  const surroundings = () => ({
    path,
    siblings: { 'warcraft3/textures/footman.blp': corpusBytes('mpq/loose/warcraft3/textures/footman.blp') },
  });

  test("a footman opens standing, in his team's colour, and names the texture that he lacks", async () => {
    const { shape, warnings } = await decodeAs('scene', await modelBytes(path), {
      ...surroundings(),
      settings: { team: 'blue' },
    });
    expect(shape.motions[0].name).toBe('Stand - 1');
    const body = shape.materials[shape.meshes[0].surfaces[0].material];
    expect(body.blend).toBeUndefined();
    const pixels = new Uint32Array(shape.textures[body.texture].bitmap.rgba.buffer);
    expect(pixels.filter((pixel) => ((pixel >> 16) & 0xff) > (pixel & 0xff) + 100).length).toBeGreaterThan(100);
    expect(warnings).toEqual([expect.stringContaining('lacks Textures\\gutz.blp.')]);
    const references = await mdx.references(await modelBytes(path), contextOf(surroundings()));
    expect(references.map(({ path }) => path)).toEqual(['Textures\\Footman.blp', 'Textures\\gutz.blp']);
  });
});
