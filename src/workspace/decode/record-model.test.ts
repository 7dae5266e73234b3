import { expect, test } from 'vitest';
import { UNWATCHED } from '../../model/job';
import { texFile } from '../../testing/asset-files';
import { anmFile, mshFile } from '../../testing/game-models';
import { loadGlb } from '../../testing/gltf';
import { float, text, writeArz } from '../../testing/records';
import { archiveOf, drop } from '../../testing/workspace';
import { convertInPool, convertShownInPool } from '../convert/in-pool';
import { decodeInPool, readingOf } from './decode';

const record = (name: string, ...fields) => ({
  path: `records/${name}.dbr`,
  fields: [text('templateName', 'a.tpl'), ...fields],
});
const { catalog, workspace } = await drop({
  'database.arz': await writeArz([
    record(
      'wolf',
      text('mesh', 'Creatures\\wolf.msh'),
      text('baseTexture', 'creatures/white.tex'),
      float('scale', 2),
      text('charAnimationTableName', 'records/moves.dbr'),
    ),
    record(
      'moves',
      text('attackAnim1', 'creatures/far/bite.anm'),
      text('dieAnim', 'creatures/gone.anm'),
      text('idleAnim', 'creatures/far/wait.anm'),
    ),
    record('sword', text('mesh', 'items/sword.msh')),
    record('note', text('mesh', '')),
  ]),
  'Creatures.arc': await archiveOf('arc-grim-dawn', {
    'wolf.msh': mshFile(),
    'white.tex': texFile([{ width: 1, height: 1, data: [9, 9, 9, 255] }]),
    'far/bite.anm': anmFile(),
    'far/wait.anm': anmFile(),
  }),
});
const fileOf = (name: string) => catalog.find(`records/${name}.dbr`);
const sceneOf = (name: string) => decodeInPool(catalog, fileOf(name), workspace, 'scene', {}, UNWATCHED);

test('only a record that names a mesh is a scene', async () => {
  const shapesOf = async (name: string) =>
    Object.keys((await readingOf(catalog, fileOf(name), workspace.host)).decoders);
  expect([await shapesOf('wolf'), await shapesOf('note')]).toEqual([
    ['record', 'scene', 'text'],
    ['record', 'text'],
  ]);
});

test("a record's model has the record's texture, size and animations, also as .glb", async () => {
  const { shape, warnings } = await sceneOf('wolf');
  expect([warnings, shape.textures[0].name, shape.motions.map(({ name }) => name)]).toEqual([
    [],
    'white',
    ['wait', 'bite'],
  ]);
  const shown = { settings: {}, conversion: { kind: 'scene', format: 'glb' } } as const;
  for (const { bytes } of [
    await convertShownInPool(catalog, fileOf('wolf'), workspace, shown, UNWATCHED),
    await convertInPool(catalog, fileOf('wolf'), workspace, { format: 'glb' }, UNWATCHED),
  ])
    expect((await loadGlb(bytes)).pose().max).toEqual([2, 2, 0]);
});

test('a mesh that the stack lacks is named', async () => {
  expect((await sceneOf('sword')).warnings).toEqual([expect.stringContaining('lacks the mesh items/sword.msh')]);
});
