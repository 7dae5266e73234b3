import { bmpFile, gatFile } from '../src/testing/asset-files';
import { sha256 } from '../src/testing/corpus';
import { gltfErrors } from '../src/testing/gltf';
import { gndFile, rsmFile, rswFile } from '../src/testing/ragnarok-world';
import { archiveOf } from '../src/testing/workspace';
import { checkAccessibility } from './support/accessibility';
import { expect, test } from './support/app';

test.use({ reducedMotion: 'reduce', viewport: { width: 1000, height: 600 } });

test('a map is shown, switched and saved, and a click leads to the file of an object', async ({ app }) => {
  const archive = await archiveOf('grf-200', {
    'data/town.rsw': rswFile(0x201, ['cut.rsm', 'hut.rsm']),
    'data/town.gnd': gndFile(0x107),
    'data/town.gat': gatFile(1, [[0, 0]]),
    'data/model/hut.rsm': rsmFile(0x104),
    'data/model/cut.rsm': rsmFile(0x104).slice(0, 200),
    'data/texture/grass.bmp': bmpFile(1, 1, 24, [0, 200, 0, 0]),
  });
  await app.open({ 'data.grf': archive });
  await app.select('data/town.rsw');
  await expect(app.view.getByText('1 gap marked in magenta')).toBeVisible();
  await expect(app.view.getByText(/33 files are missing/)).toBeVisible();

  const view = app.view.getByRole('application');
  const picture = async () => sha256(await app.view.locator('.scene-holder:not([aria-busy]) canvas').screenshot());
  const before = await picture();
  await app.view.getByLabel('Water').uncheck();
  expect(await picture()).not.toBe(before);

  const { name, bytes } = await app.download(app.button('Export as .glb'));
  expect([name, await gltfErrors(bytes)]).toEqual(['town.glb', []]);

  await view.press('t');
  await picture();
  await view.click();
  await expect(app.view.getByRole('status')).toContainText('Hut 0');
  await checkAccessibility(app, 'map');
  await app.button('data/model/cut.rsm').click();
  await expect(app.view.getByText(/RSM model could not be decoded/)).toBeVisible();
});
