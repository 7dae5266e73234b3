import { expect, test } from 'vitest';
import { arrangeLayers } from './load-order';

const arrange = (paths: string[]) =>
  arrangeLayers(paths.map((path) => ({ path, archive: { records: path.endsWith('.arz') ? {} : undefined } })));
const order = (paths: string[]) =>
  arrange(paths).layers.map(({ found, enabled }) => (enabled ? '' : 'off ') + found.path);

test('a game folder: base, expansions, then one mod', () => {
  const expected = [
    'GD/resources/Items.arc',
    'GD/database/database.arz',
    'GD/gdx1/resources/Items.arc',
    'GD/gdx1/database/GDX1.arz',
    'GD/gdx2/database/GDX2.arz',
    'GD/mods/database.arz',
    'off GD/mods/survivalmode/database/SurvivalMode.arz',
    'off GD/survivalmode1/database/SurvivalMode1.arz',
    'off GD/mods/Zeal/database/Zeal.arz',
    'GD/mods/Ash/database/Ash.arz',
  ];
  const paths = expected.map((line) => line.replace('off ', ''));
  expect(order([8, 9, 7, 6, 5, 4, 2, 3, 0, 1].map((index) => paths[index]))).toEqual(expected);
  expect(arrange(paths).warnings[0]).toContain('survivalmode, zeal');
});

test('single files go by their names, and are all on', () => {
  const expected = ['database.arz', 'GDX1.arz', 'gdx2.arz', 'SurvivalMode.arz', 'b.arz', 'a.arz'];
  expect(order(['b.arz', 'gdx2.arz', 'a.arz', 'SurvivalMode.arz', 'GDX1.arz', 'database.arz'])).toEqual(expected);
});

test('a mod folder dropped beside the game wins with its resources', () => {
  const mod = ['Ash/resources/Text_EN.arc', 'Ash/database/Ash.arz'];
  const game = ['TQ/Text/Text_EN.arc', 'TQ/Database/database.arz'];
  expect(order([...mod, ...game])).toEqual([...game, ...mod]);
});

test.each([
  ['GD/gdx1/resources/Items.arc', 'items/'],
  ['resources/Level Art.arc', 'level art/'],
  ['TQ/Resources/XPack2/Creatures.arc', 'xpack2/creatures/'],
  ['GD/database/templates.arc', 'database/templates/'],
  ['Items.arc', undefined],
  ['downloads/Items.arc', undefined],
  ['GD/database/database.arz', undefined],
])('%s appears under %s', (path, mount) => {
  expect(arrange([path]).layers[0].mount).toBe(mount);
});
