import { readFileSync } from 'node:fs';
import { decode as decodePng } from 'fast-png';
import { COF_SPRITES, cofFile, dccFile, PAL_DAT } from '../src/testing/blizzard-sprites';
import { mpqOf } from '../src/testing/mpq';
import { checkAccessibility } from './support/accessibility';
import { type App, expect, test } from './support/app';
import { test as commandTest } from './support/command';

/** In the test palette a pixel's red is its index. */
const indexesOn = ({ view }: App) =>
  view
    .locator('canvas')
    .first()
    .evaluate((canvas: HTMLCanvasElement) => [
      ...canvas
        .getContext('2d')
        .getImageData(0, 0, 2, 1)
        .data.filter((_, at) => at % 4 === 0),
    ]);

test('a COF plays in approximate colours until a palette is dropped', async ({ app, page }) => {
  await app.open({
    'mod.mpq': await mpqOf({
      ...COF_SPRITES,
      'xx/cof/xxnuhth.cof': cofFile(
        [0, 1],
        [
          [1, 0],
          [0, 1],
        ],
      ),
    }),
  });
  await app.select('xx/cof/xxnuhth.cof');
  await expect(app.view).toContainText(/colours are approximate.*d2data\.mpq/);
  await app.drop(app.write({ 'pal.dat': PAL_DAT }));
  await expect(page.getByRole('checkbox', { name: 'Use pal.dat' })).toBeChecked();
  await app.select('xx/cof/xxnuhth.cof');
  await expect.poll(() => indexesOn(app)).toEqual([9, 1]);
  await expect(app.view).not.toContainText('approximate');
  await page.getByRole('combobox', { name: 'Direction' }).selectOption('North');
  await expect.poll(() => indexesOn(app)).toEqual([2, 1]);
  await checkAccessibility(app, 'sprite');
});

commandTest(
  'the command converts a sprite to PNG and back, and an export reports approximate colours',
  async ({ shell }) => {
    const sprite = dccFile([[1, 2]]);
    shell.write({ 'a.dcc': sprite, 'colours/pal.dat': PAL_DAT, 'mod.mpq': await mpqOf({ 'a.dcc': sprite }) });
    for (const [from, to] of [
      ['a.dcc', 'a.png'],
      ['a.png', 'b.dc6'],
      ['b.dc6', 'b.png'],
    ]) {
      expect(shell.run('convert', from, '--set', 'palette=colours/pal.dat', '--out', to)).toMatchObject({
        status: 0,
        stderr: '',
      });
    }
    expect([...decodePng(readFileSync(shell.path('b.png'))).data]).toEqual([2, 0, 253, 255, 1, 0, 254, 255]);
    shell.run('extract', 'mod.mpq', '--convert', '--out', 'out');
    expect(readFileSync(shell.path('out/rummage-report.txt'), 'utf8')).toMatch(/a\.dcc.*colours are approximate/s);
  },
);
