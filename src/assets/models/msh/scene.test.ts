import { expect, test } from 'vitest';
import { utf8 } from '../../../bytes/arrays';
import { texFile } from '../../../testing/asset-files';
import { decodeAs } from '../../../testing/assets';
import { anmFile, mshFile } from '../../../testing/game-models';
import { largestGap, loadGlb } from '../../../testing/gltf';
import { encodeGlb } from '../../../workspace/convert/glb';

test.each([2, 3, 10, 11])(
  'version %i is textured from an ARC that was opened alone, and moved by what fits',
  async (version) => {
    const siblings = {
      'a.tex': texFile([{ width: 1, height: 1, data: [1, 2, 3, 4] }]),
      'x/anm/up.anm': anmFile(),
      'x/anm/other.anm': anmFile('tail'),
    };
    const { shape, warnings } = await decodeAs('scene', mshFile(version), { path: 'x/a.msh', siblings });
    expect([warnings, [...shape.textures[0].bitmap.rgba], shape.motions.map(({ name }) => name)]).toEqual([
      [],
      [3, 2, 1, 4],
      ['up'],
    ]);
    expect([...shape.meshes[0].surfaces[0].indices, ...shape.meshes[0].normals.subarray(0, 3)]).toEqual([
      0, 1, 2, 0, 0, 1,
    ]);
    const { min, max } = (await loadGlb(await encodeGlb(shape))).pose(0, 1 / 60);
    expect(largestGap([min, max], [0, 1.5, 0, 1, 2.5, 0])).toBeLessThan(1e-5);
  },
);

test('a triangle with a position that is no number is left out', async () => {
  const { shape } = await decodeAs('scene', mshFile(2, [0, 0, 0, Number.NaN, 0, 0, 0, 1, 0]));
  expect(shape.meshes).toEqual([]);
});

test("the Asset Manager's recipe says what it is", async () => {
  await expect(decodeAs('scene', utf8('AST\x02\0\0\0\0'), { path: 'a.msh' })).rejects.toThrow('recipe for a mesh');
});
