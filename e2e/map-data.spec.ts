import { dirname } from 'node:path';
import { dbcFile } from '../src/testing/asset-files';
import * as make from '../src/testing/map-files';
import { mpqOf } from '../src/testing/mpq';
import { checkAccessibility } from './support/accessibility';
import { expect, test } from './support/app';

test('a map opens on its overview, and its units can be followed and edited', async ({ app, page }) => {
  await app.open({
    'a.w3x': await mpqOf({
      'war3map.w3i': make.infoFile('TRIGSTR_001', 'Me'),
      'war3map.wts': make.wtsFile({ 1: '|cffff0000Red|r Valley' }),
      'war3map.w3e': make.terrainFile([[0, 1]]),
      'war3map.w3u': make.objectsFile({
        hfooh000: [
          ['uhpm', 420],
          ['umdl', 'Guard.mdl'],
        ],
      }),
      'Guard.mdl': 'Model "Guard"',
    }),
  });
  await expect(page.getByRole('heading', { name: 'Red Valley' })).toBeVisible();
  await expect(page.getByRole('img', { name: 'Minimap' })).toBeVisible();
  await expect(page.getByRole('table', { name: 'Players' })).toContainText('ThrallhumanOrcHorde');
  await checkAccessibility(app, 'map overview');
  await app.button('Units').click();
  await page.getByRole('gridcell', { name: '420' }).dblclick();
  await page.keyboard.type('999');
  await page.keyboard.press('Enter');
  await expect(app.row('war3map.w3u').getByRole('img', { name: 'Edited' })).toBeVisible();
  await expect(page.getByRole('gridcell', { name: '999' })).toBeVisible();
  await page.getByRole('link', { name: 'Guard.mdl' }).click();
  await expect(app.view.getByRole('heading', { name: 'Guard.mdl' })).toBeVisible();

  const scenario = make.scenarioFile('Temple', make.unitSection(214, 1, 2));
  await app.open({ 'b.scx': await mpqOf({ 'staredit/scenario.chk': scenario }) });
  await expect(page.getByRole('heading', { name: 'Temple' })).toBeVisible();
  await app.button('Units').click();
  await expect(page.getByRole('gridcell', { name: 'Start Location' })).toBeVisible();
});

test('dropped definitions name the columns of a DBC, whose ids then lead to their rows', async ({ app, page }) => {
  const definition = (column: string, name: string) =>
    `COLUMNS\nint ID\n${column} ${name}\n\nBUILD 3.3.5.12340\n$id$ID<32>\n${name}\n`;
  await app.open({
    'patch-A.mpq': await mpqOf({
      'DBFilesClient/Spot.dbc': dbcFile(
        [
          [1, 30],
          [2, 99],
        ],
        '\0',
      ),
      'DBFilesClient/Map.dbc': dbcFile(
        [
          [300, 1],
          [30, 5],
        ],
        '\0Sea\0Valley\0',
      ),
    }),
  });
  await app.row('DBFilesClient').click();
  await app.row('Spot.dbc').click();
  await expect(app.view).toContainText('github.com/wowdev/WoWDBDefs');
  const [file] = app.write({
    'definitions/Spot.dbd': definition('int<Map::ID>', 'MapID'),
    'definitions/Map.dbd': definition('string', 'Directory'),
  });
  await app.drop([dirname(file)], { x: 100, y: 500 });
  await expect(page.getByRole('columnheader', { name: 'MapID', exact: true })).toBeVisible();
  await expect(page.getByRole('grid').getByRole('link')).toHaveText(['30']);
  await page.getByRole('link', { name: '30' }).click();
  await expect(page.getByRole('gridcell', { name: 'Valley' })).toBeVisible();
  await expect(page.getByRole('gridcell', { name: 'Sea' })).toBeHidden();
});
