import { actWithEvents } from '../src/testing/act-events';
import { archiveOf } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { type App, expect, test } from './support/app';
import { test as commandTest } from './support/command';

const [ACT, SPRITE, SOUND] = ['data/sprite/orc.act', 'data/sprite/orc.spr', 'data/wav/hit.wav'];
const monster = () =>
  archiveOf('grf-200', {
    [ACT]: actWithEvents(['hit.wav', 'lost.wav']),
    [SPRITE]: 'sprite',
    [SOUND]: 'sound',
    'data/other.txt': 'other',
  });
const rowsOf = ({ view }: App, name: string) => view.getByRole('grid', { name }).getByRole('rowgroup').getByRole('row');

test('shows what a file needs and who uses it, and exports and saves it with its needs', async ({ app, page }) => {
  await app.open({ 'data.grf': await monster() });
  await app.select(ACT);
  await app.tab('Needs').click();
  await expect(rowsOf(app, 'Needs')).toHaveText([/orc.spr.*sprite/, /hit.wav.*sound/, /lost.wav.*missing/]);

  await app.choose('Other ways to export it', 'As a new archive…');
  const saved = await app.download(page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }));
  await rowsOf(app, 'Needs').nth(1).click();
  await app.tab('Used by').click();
  await expect(rowsOf(app, 'Used by')).toHaveText([/orc.act.*sound/]);
  await app.button('Dangling links').click();
  await expect(rowsOf(app, 'Dangling links')).toHaveText([/lost.wav.*orc.act/]);

  await rowsOf(app, 'Dangling links').click();
  await app.tab('Needs').click();
  const zip = await app.download(app.button('Export with everything it needs'));
  expect([zip.name, ...[...(await readZip(zip.bytes)).keys()].sort()]).toEqual([
    'orc.zip',
    ACT,
    SPRITE,
    SOUND,
    'rummage-report.txt',
  ]);
  await expect(app.view).toContainText('It needs data/wav/lost.wav, which is missing');

  await page.reload();
  await app.open({ [saved.name]: saved.bytes });
  await expect(app.status).toContainText('3 files');
});

commandTest('rummage refs --of prints what a file needs, and extract --with-needs writes it', async ({ shell }) => {
  shell.write({ 'data.grf': await monster() });
  expect(shell.run('refs', 'data.grf', '--of', ACT).lines).toEqual([
    `${SPRITE}\tsprite`,
    `${SOUND}\tsound`,
    'data/wav/lost.wav\tsound\tmissing',
  ]);
  expect(shell.run('refs', 'data.grf', '--of', ACT, '--json').json()[0]).toEqual({
    path: SPRITE,
    field: 'sprite',
    from: ACT,
    missing: false,
  });
  expect(shell.run('refs', 'data.grf', '--to', SOUND).lines).toEqual([`${ACT}\tsound`]);
  expect(shell.run('extract', 'data.grf', '--out', 'out', '--match', '*.act', '--with-needs')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/lost.wav, which is missing[^]*3 files/),
  });
});
