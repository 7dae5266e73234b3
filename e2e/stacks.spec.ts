import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { grfOf, lockedRow, packedRow } from '../src/testing/grf';
import { mpqOf, withoutListfile } from '../src/testing/mpq';
import { noise, prose } from '../src/testing/random';
import { archiveOf } from '../src/testing/workspace';
import { expect, test } from './support/app';
import { COMMAND } from './support/command';

const grf = (files: Parameters<typeof archiveOf>[1]) => archiveOf('grf-200', files);

test('a game folder stacks in the order of DATA.INI, which the user can change', async ({ app, page }) => {
  const [ini] = app.write({
    'RO/DATA.INI': '[Data]\r\n0=custom.grf\r\n1=data.grf\r\n',
    'RO/data.grf': await grf({ 'data/greeting.txt': 'from the base', 'data/base.txt': 'b' }),
    'RO/custom.grf': await grf({ 'data/Greeting.txt': 'from the server' }),
    'RO/BGM/01.mp3': noise(100),
  });
  await app.drop([dirname(ini)]);
  await expect(app.status).toContainText('2 files');
  await app.row('Greeting.txt').click();
  await expect(app.view).toContainText('from the server');
  await app.button('data.grf shadowed').click();
  await expect(app.view).toContainText('from the base');

  await app.button('Conflicts').click();
  await expect(app.view.getByRole('row').nth(1)).toHaveText(/data\/Greeting\.txtReplacedcustom\.grfdata\.grf/);
  await app.choose('Options for data.grf', 'Move up');
  await expect(app.view.getByRole('row').nth(1)).toHaveText(/Replaceddata\.grfcustom\.grf/);
  await page.getByLabel('Use data.grf').click();
  await expect(app.status).toContainText('1 files');
});

test('Korean names are found, shown and exported in either spelling', async ({ app, page }) => {
  await app.open({ 'a.grf': await grf({ 'data/몬스터/orc.txt': 'orc', 'data/x.txt': 'x' }) });
  await app.filter.fill('¸ó½ºÅÍ');
  await expect(app.row('data/몬스터/orc.txt')).toBeVisible();
  expect([...(await app.exportAll()).keys()]).toContain('data/몬스터/orc.txt');

  await app.choose('Export options', 'In Western spelling');
  await page.keyboard.press('Escape');
  expect([...(await app.exportAll()).keys()]).toContain('data/¸ó½ºÅÍ/orc.txt');

  await app.choose('Options for a.grf', 'Show Western spelling');
  await app.filter.fill('몬스터');
  await expect(app.row('data/¸ó½ºÅÍ/orc.txt')).toBeVisible();
});

test('an archive inside an archive opens', async ({ app }) => {
  const map = await archiveOf('mpq-v1', { 'war3map.j': 'function main' });
  await app.open({ 'outer.grf': await grf({ 'maps/inner.w3x': map, 'a.txt': 'a' }) });
  await app.select('maps/inner.w3x');
  await app.button('Look inside').click();
  await app.row('war3map.j').click();
  await expect(app.view).toContainText('function main');
});

test('Verify lists what is damaged, and leads to it', async ({ app }) => {
  const archive = await grf({ 'data/deep/bad.txt': prose(9000), 'good.txt': 'fine' });
  archive[300] ^= 0xff;
  await app.open({ 'a.grf': archive });
  await app.button('Verify').click();
  await expect(app.view).toContainText('2 entries checked');
  await app.view.getByRole('row', { name: /bad\.txt/ }).click();
  await expect(app.tree.getByRole('treeitem', { selected: true })).toHaveAccessibleName('bad.txt');
});

test("entries, and a table, under a server's key open with its password", async ({ app, page }) => {
  const rows = [lockedRow(packedRow('secret.txt', new TextEncoder().encode('the hidden words '.repeat(9))), 'sesame')];
  const unlockWith = async (password: string) => {
    await app.button('Unlock…').click();
    await page.getByLabel('Password').fill(password);
    await page.keyboard.press('Enter');
  };
  await app.open({ 'a.grf': grfOf(rows) });
  await expect(app.row('secret.txt').getByRole('img', { name: /Locked/ })).toBeVisible();
  await unlockWith('wrong');
  await expect(app.alert).toHaveCount(2);
  await unlockWith('sesame');
  await expect(app.view).toContainText('the hidden words');

  await app.button('Close a.grf').click();
  await app.open({ 'b.grf': grfOf(rows, { tablePassword: 'sesame' }) });
  await unlockWith('sesame');
  await expect(app.view).toContainText('the hidden words');
});

test('MPQ names come back from contents unasked, and from a dropped listfile, and can be saved', async ({ app }) => {
  const files = {
    'war3map.j': 'call Play("found\\\\mentioned.txt")',
    'found/mentioned.txt': 'one',
    'deep/unmentioned.txt': 'two',
  };
  await app.open({ 'a.mpq': withoutListfile(await mpqOf(files)) });
  await expect(app.row('found')).toBeVisible();
  await expect(app.status).toContainText('1 without a name');

  await app.open({ 'names.csv': '\ufeffid;name\r17;"deep/unmentioned.txt"\r' });
  await expect(app.row('deep')).toBeVisible();
  const { bytes } = await app.download(() => app.choose('Options for a.mpq', 'Export names as a listfile'));
  expect(new TextDecoder().decode(bytes).split('\r\n')).toEqual(
    expect.arrayContaining(['found\\mentioned.txt', 'deep\\unmentioned.txt']),
  );
});

/** A block container of two files. The entry lies across the seam. */
async function splitArchive(content: Uint8Array<ArrayBuffer>) {
  const [blockSize, blocksPerPart] = [0x4000, 0x2000];
  const padding = new Uint8Array(blockSize * blocksPerPart - content.length / 2);
  const whole = await mpqOf({ 'padding.mp3': padding, 'seam.mp3': content });
  const pieces = [];
  for (let at = 0; at < whole.length; at += blockSize)
    pieces.push(whole.subarray(at, at + blockSize), Buffer.from('0f'.repeat(16)));
  return {
    'data/big.MPQ.1': Buffer.concat(pieces.slice(blocksPerPart * 2)),
    'data/big.MPQ.0': Buffer.concat(pieces.slice(0, blocksPerPart * 2)),
  };
}

test('an MPQ that is split over several files opens as one, in the page and from the command', async ({ app }, {
  outputDir,
}) => {
  const content = noise(50_000);
  const [second, first] = app.write(await splitArchive(content));
  await app.open([first]);
  await expect(app.alert).toContainText('goes on in big.MPQ.1');
  for (const paths of [[second, first], [dirname(first)]]) {
    await app.drop(paths);
    await app.row('seam.mp3').click();
    expect((await app.download()).bytes).toEqual(content);
    await app.button('Close big.MPQ.0').click();
  }
  for (const [index, paths] of [[first], [second, first], [dirname(first)]].entries()) {
    const out = join(outputDir, `${index}`);
    execFileSync(process.execPath, [COMMAND, 'extract', ...paths, '--match', 'seam.*', '--out', out], {
      stdio: 'pipe',
    });
    expect(readFileSync(join(out, 'seam.mp3')).equals(content)).toBe(true);
  }
});
