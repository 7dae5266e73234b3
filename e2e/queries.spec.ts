import Papa from 'papaparse';
import { CORPUS, corpusPath } from '../src/testing/corpus';
import { expectedRecords, float, int, text, writeArz } from '../src/testing/records';
import { archiveOf, drop } from '../src/testing/workspace';
import { storedFields } from '../src/workspace/importing/record-edits';
import { type App, expect, test } from './support/app';
import { test as commandTest } from './support/command';

const weapon = (name: string, kind: string, level: number, damage: number, note = '') => ({
  path: `records/items/weapons/${name}.dbr`,
  fields: [
    text('templateName', 'database/templates/weapon.tpl'),
    text('Class', `WeaponMelee_${kind}`),
    int('levelRequirement', level),
    float('damage', damage),
    float('manaByLevel', 1, 2, level),
    int('unused', 0),
    ...(note ? [text('note', note)] : []),
  ],
});
const WEAPONS = [
  weapon('axe', 'Axe', 10, 500),
  weapon('sword1', 'Sword', 20, 9.1, '=HYPERLINK("x")'),
  weapon('sword2', 'Sword', 49, 100, 'Épée'),
  weapon('sword10', 'Sword', 5, -2.5),
  weapon('sword11', 'Sword', 50, 900),
];
const SWORDS = 'Class:WeaponMelee_Sword AND levelRequirement:<50';

function gridOf({ page }: App) {
  const grid = page.getByRole('grid', { name: 'Results' });
  const box = page.getByRole('combobox', { name: 'Query' });
  return {
    grid,
    box,
    header: (name: string) => grid.getByRole('columnheader', { name, exact: true }),
    /** Counted from 1, as are the rows. */
    column: (index: number) => grid.locator(`[role=gridcell][aria-colindex="${index + 1}"]`),
    async run(query: string) {
      await box.fill(query);
      await box.press('Enter');
      // The former result stays on screen until the new one has arrived.
      await expect(page.locator('.sheet-browser :is([role=progressbar], [aria-busy=true])')).toHaveCount(0);
    },
  };
}

const saveRows = async (app: App, item: string) =>
  Buffer.from((await app.download(() => app.choose('Export rows', item))).bytes).toString();

test('ranks weapons by damage, and takes the result out', async ({ app, page, context }) => {
  const { grid, box, header, column, run } = gridOf(app);
  const database = { 'database.arz': await writeArz(WEAPONS) };
  await app.open(database);
  await app.button('Query').click();
  await box.pressSequentially('cla');
  await page.getByRole('option', { name: 'Class', exact: true }).click();
  await page.getByRole('option', { name: 'WeaponMelee_Sword', exact: true }).click();
  await expect(box).toHaveValue('Class:WeaponMelee_Sword');
  await run('Class:WeaponMelee_Sword AND levelRequirment:<50');
  await expect(app.alert).toContainText('Did you mean "levelRequirement"?');
  await app.button('Use levelRequirement').click();
  await expect(box).toHaveValue(SWORDS);
  await expect(app.view).toContainText('3 of 5 records');

  await app.button('Columns').click();
  await app.button('None').click();
  for (const name of ['DAMAGE', 'note']) {
    await page.getByRole('searchbox', { name: 'Find a column' }).fill(name);
    await page.keyboard.press('Enter');
  }
  await header('damage').click();
  await expect(column(2)).toHaveText(['100', '9.1', '-2.5']);
  expect(await saveRows(app, 'As CSV')).toBe(
    '\uFEFFpath,damage,note\r\nrecords/items/weapons/sword2.dbr,100,Épée\r\n' +
      `records/items/weapons/sword1.dbr,9.1,"'=HYPERLINK(""x"")"\r\nrecords/items/weapons/sword10.dbr,-2.5,\r\n`,
  );
  expect(JSON.parse(await saveRows(app, 'As JSON'))[2]).toEqual({ path: WEAPONS[3].path, damage: -2.5, note: null });

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await column(2).first().click();
  for (const key of ['Shift+ArrowRight', 'Shift+ArrowDown', 'Control+c']) await grid.press(key);
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^100\tÉpée\r?\n9.1\t"'=HYPER/);

  await app.choose('Export rows', 'Copy as a Markdown table');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^\| damage \| note \|\r?\n.*\r?\n\| 100 \| Épée/);

  await grid.press('Enter');
  await expect(app.view.getByRole('heading', { name: 'sword1.dbr' })).toBeVisible();
  await page.goBack();
  await expect(column(2)).toHaveText(['100', '9.1', '-2.5']);

  await app.choose('Saved', 'Save this query…');
  await page.getByRole('textbox', { name: 'Name' }).fill('Early swords');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.reload();
  await app.open(database);
  await app.button('Query').click();
  await app.choose('Saved', 'Early swords');
  await expect(column(2)).toHaveText(['100', '9.1', '-2.5']);
});

test('a folder is a grid of what differs, to compare and to describe', async ({ app, page }) => {
  const { grid, header, column } = gridOf(app);
  await app.open({ 'database.arz': await writeArz(WEAPONS) });
  await app.row('weapons').click();
  await expect(column(1)).toHaveText([/axe/, /sword1\./, /sword2/, /sword10/, /sword11/]);
  await expect(grid.getByRole('columnheader')).toHaveText([
    'Row',
    'path',
    'Class',
    'damage',
    'levelRequirement',
    'manaByLevel',
    'note',
  ]);
  await expect(grid.getByRole('img', { name: 'From 1 to 49' })).toBeVisible();

  await page.getByRole('combobox', { name: /^Class/ }).selectOption('WeaponMelee_Sword');
  await expect(app.view).toContainText('4 records');
  for (const row of [1, 2]) await page.getByRole('checkbox', { name: `Pick row ${row}` }).check();
  await app.button(/Side by side/).click();
  await expect(page.getByRole('dialog').locator('.differs')).toHaveText(['100', '49', '1; 2; 49', 'Épée']);
  await page.keyboard.press('Escape');

  await column(2).first().click();
  await grid.press('m');
  await page.getByRole('menuitem', { name: 'Show the distribution' }).click();
  const panel = page.getByRole('complementary', { name: 'Distribution' });
  await expect(panel.getByRole('definition')).toHaveText(['-2.5', '54.55', '251.65', '900']);
  await panel.getByRole('button', { name: /^9\.1/ }).click();
  await expect(app.view).toContainText('1 of 4 records');
  await expect(header('damage')).toBeVisible();

  await app.button('Columns').click();
  await page.keyboard.type('(damage + manaByLevel[3]) / 2\n');
  await expect(column(2)).toHaveText(['14.55']);
});

test('the far corner of 100,000 rows by 2,000 columns is reachable', async ({ app, page }) => {
  const { grid, header } = gridOf(app);
  const records = Array.from({ length: 100_000 }, (_, index) => ({
    path: `records/r${index}.dbr`,
    fields: [int(`key${`${index % 2000}`.padStart(4, '0')}`, index + 1)],
  }));
  await app.open({ 'database.arz': await writeArz(records) });
  await app.button('Query').click();
  await expect(grid).toHaveAttribute('aria-busy', 'false', { timeout: 30_000 });
  await expect(grid).toHaveAttribute('aria-colcount', '10');
  for (const name of ['Columns', 'All', 'Columns']) await app.button(name).click();
  await expect(grid).toHaveAttribute('aria-colcount', '2003');
  for (const key of ['End', 'Control+ArrowRight']) await grid.press(key);
  await expect(grid.getByRole('gridcell', { name: '100000', exact: true })).toBeInViewport({ ratio: 0.9 });
  await expect(grid.getByRole('gridcell', { name: /r99999\.dbr/ })).toBeInViewport();
  await expect(header('key1999')).toBeInViewport({ ratio: 0.9 });
  expect(await grid.getByRole('gridcell').count()).toBeLessThan(1500);

  const before = await header('path').boundingBox();
  await page.mouse.move(before.x + before.width - 2, before.y + 10);
  await page.mouse.down();
  await page.mouse.move(before.x + 150, before.y + 10);
  await page.mouse.up();
  await expect(header('path')).toHaveCSS('width', '150px');
  await app.choose('Options of key1999', 'Pin');
  await expect(header('key1999')).toHaveAttribute('aria-colindex', '3');
});

test('the sample is queried by name, and its tags are shown and saved as text', async ({ app, page }) => {
  const { grid, column, run } = gridOf(app);
  await app.button('Try a sample ARZ').click();
  await app.button('Query').click();
  await run('Class:Weapon* itemClassification:Legendary levelRequirement:<50 name:* itemNameTag:*');
  await expect(grid).toHaveAttribute('aria-busy', 'false');
  const [{ name, itemNameTag }] = JSON.parse(await saveRows(app, 'As JSON'));
  expect(name).toContain(itemNameTag);
  await expect(column(6).first().getByText(itemNameTag, { exact: true }).first()).toBeVisible();
  await page.getByLabel('Tags as text').uncheck();
  await expect(column(6).first()).toHaveText(/^tag/);
  expect(JSON.parse(await saveRows(app, 'As JSON'))[0].itemNameTag).toMatch(/^tag/);
  await run(`name:"${name.toUpperCase()}"`);
  await expect(column(2)).toHaveText([name]);
});

test('raises a field by 20% in 300 records and saves a mod', async ({ app, page }) => {
  const { column, run } = gridOf(app);
  const records = Array.from({ length: 400 }, (_, index) =>
    weapon(`w${index}`, index < 300 ? 'Sword' : 'Axe', 1, index + 0.5),
  );
  await app.open({ 'database.arz': await writeArz(records) });
  await app.button('Query').click();
  await run('Class:WeaponMelee_Sword damage:*');
  await expect(app.view).toContainText('300 of 400 records');
  await column(3).first().click();
  await app.choose('Edit rows', 'Change a field in every row…');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('combobox', { name: /^Change/ }).selectOption('Multiply by');
  await dialog.getByRole('textbox', { name: 'Value' }).fill('1.2');
  await expect(dialog).toContainText('300 fields in 300 records');
  await expect(dialog.getByRole('row').nth(2).getByRole('cell')).toHaveText([/w1\.dbr/, 'damage', '1.5', '1.8']);
  await app.button('Apply').click();
  await expect(column(3).first()).toHaveText('0.6');

  await app.button('Save…').click();
  await page.getByRole('dialog').getByLabel('Contents').selectOption({ index: 1 });
  const { catalog, workspace } = await drop({ 'mod.arz': (await app.download(app.button('Save'))).bytes });
  const saved = await Promise.all(Array.from(catalog.files, (file) => storedFields(workspace, catalog, file)));
  expect(saved).toEqual(records.slice(0, 300).map((_, index) => weapon('', 'Sword', 1, (index + 0.5) * 1.2).fields));
});

test('edits a cell, and takes a CSV back from a spreadsheet', async ({ app, page }) => {
  const { grid, column, run } = gridOf(app);
  await app.open({ 'database.arz': await writeArz(WEAPONS) });
  await app.button('Query').click();
  await run('levelRequirement:* damage:*');
  await column(2).first().dblclick();
  const editor = page.getByRole('textbox', { name: 'Value of levelRequirement' });
  await editor.fill('1.5');
  await editor.press('Enter');
  await expect(app.alert).toContainText('takes a whole number');
  await column(1)
    .last()
    .click({ position: { x: 2, y: 2 } });
  await expect(editor).toHaveValue('1.5');
  await editor.fill('11');
  await editor.press('Enter');
  await expect(column(2).first()).toHaveText('11');
  await expect(grid).toBeFocused();

  const [path] = app.write({ 'rows.csv': (await saveRows(app, 'As CSV')).replace('9.1', '"9,25"') });
  const picking = page.waitForEvent('filechooser');
  await app.choose('Edit rows', 'Import a CSV…');
  await (await picking).setFiles(path);
  await expect(page.getByRole('dialog')).toContainText('1 field in 1 record');
  await app.button('Apply').click();
  await expect(column(3).nth(1)).toHaveText('9.25');
  await grid.press('Control+z');
  await expect(column(3).nth(1)).toHaveText('9.1');

  await app.button('Close database.arz').click();
  await expect(page.getByText('offered again when you reopen database.arz')).toBeVisible();
  await app.open({ 'database.arz': await writeArz(WEAPONS) });
  await app.button('Restore').click();
  await expect(page.getByText('1 edited')).toBeVisible();
});

const UNITS = 'Name\tMax Level\tSpeed\r\nWolf\t9\t1.5\r\nBear\t10\t0.5\r\nCrow\t2\t3\r\n';

test('a table in a file has the same query and grid', async ({ app }) => {
  const { header, column, run } = gridOf(app);
  await app.open({
    'data.arc': await archiveOf('arc-grim-dawn', {
      'units.txt': UNITS,
      'idnum2itemdesctable.txt': '501#\nA potion.\nHeals ^FF000045^000000 HP\n#\n',
    }),
  });
  await app.row('units.txt').click();
  await run('"max level":>2');
  await header('Max Level').click();
  await expect(column(1)).toHaveText(['Bear', 'Wolf']);

  await app.row('idnum2itemdesctable.txt').click();
  await column(2).getByText('45').click();
  await expect(column(2)).toHaveText('A potion. ↵ Heals 45 HP');
  const whole = app.page.getByRole('region', { name: 'All of description' });
  await expect(whole.locator('.coloured')).toHaveText('45');
  expect(await whole.textContent()).toBe('A potion.\nHeals 45 HP');
});

test("a table's columns are as wide as their values", async ({ app }) => {
  const { header, column } = gridOf(app);
  await app.open({
    'data.arc': await archiveOf('arc-grim-dawn', { 'units.txt': `${UNITS}Ant\t1\t-1073741824.5\r\n` }),
  });
  await app.row('units.txt').click();
  const long = column(3).getByText('-1073741824.5');
  await expect.poll(() => long.evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
  expect((await header('Name').boundingBox()).width).toBeLessThan(100);
});

test('in a small window every tool and every column stays within reach', async ({ app, page }) => {
  const { grid, header, run } = gridOf(app);
  await page.setViewportSize({ width: 860, height: 600 });
  await app.button('Try a sample ARZ').click();
  await app.button('Query').click();
  for (const name of ['Verify', 'Export all', 'Keyboard shortcuts'])
    await expect(app.button(name)).toBeInViewport({ ratio: 1 });
  await run('Class:Weapon* AND levelRequirement:<50');
  await expect(app.view).toContainText(/\d+ of \d+ records/);
  await app.button('Distribution').click();
  const panel = page.getByRole('complementary', { name: 'Distribution' });
  await expect(panel.getByRole('heading')).toHaveText('levelRequirement');
  await header('levelRequirement').click();
  await expect(header('levelRequirement')).toHaveAttribute('aria-sort', 'descending');
  await panel.getByRole('button').first().press('Escape');
  await expect(panel).toBeHidden();
  await expect(grid).toBeFocused();
});

test('ranks the relics of a real mod', async ({ app }) => {
  test.skip(!CORPUS);
  const { header, column, run } = gridOf(app);
  const relics = expectedRecords('arz/gd_league_s03.arz').filter(({ type }) => type === 'ItemRelic');
  const archives = ['gd_league_s03.arz', 'gd_game_text_en.arc', 'gd_league_s03_text_en.arc', 'gd_league_s03_items.arc'];
  await app.open(archives.map((name) => corpusPath(`arz/${name}`)));
  await app.button('Query').click();
  await run('Class:ItemRelic AND levelRequirement:<50');
  await expect(app.view).toContainText(`${relics.length} of 726 records`);
  // These relics are tokens with the same stats, numbered in their names.
  await header('name').click();
  await expect(header('name')).toHaveAttribute('aria-sort', 'ascending');
  const { data } = Papa.parse(await saveRows(app, 'As CSV'), { header: true, skipEmptyLines: true });
  expect(data.map((row) => row.path).sort()).toEqual(relics.map(({ path }) => path).sort());
  const realms = data.flatMap(({ name }) => /Shattered Realms (\d+)/.exec(name)?.[1] ?? []).map(Number);
  expect([realms[0] < 100, realms.at(-1) >= 100]).toEqual([true, true]);
  expect(realms).toEqual(realms.toSorted((a, b) => a - b));
  await expect(column(2).first()).toHaveText(data[0].name);
});

commandTest('rummage query prints the winning records', async ({ shell }) => {
  const damaged = (await writeArz(WEAPONS)).fill(0, 24, 30);
  shell.write({
    'base.arz': await writeArz(WEAPONS),
    'mod.arz': await writeArz([weapon('sword2', 'Sword', 1, 0.1)], 'titan-quest'),
    'damaged.arz': damaged,
    'data.arc': await archiveOf('arc-grim-dawn', { 'units.txt': UNITS }),
  });
  const ranked = shell.run(
    'query',
    'base.arz',
    'mod.arz',
    '--where',
    SWORDS,
    '--columns',
    'DAMAGE, manaByLevel',
    '--sort',
    '-damage',
    '--json',
  );
  expect(ranked.json()).toEqual([
    { path: WEAPONS[1].path, damage: 9.1, manaByLevel: [1, 2, 20] },
    { path: WEAPONS[2].path, damage: 0.1, manaByLevel: [1, 2, 1] },
    { path: WEAPONS[3].path, damage: -2.5, manaByLevel: [1, 2, 5] },
  ]);
  expect(shell.run('query', 'base.arz', '--where', 'damage:<0')).toMatchObject({
    status: 0,
    stdout: `path,damage\r\n${WEAPONS[3].path},-2.5\r\n`,
  });
  expect(shell.run('query', 'data.arc', '--table', 'units.txt', '--where', 'speed:3').stdout).toBe(
    'Name,Max Level,Speed\r\nCrow,2,3\r\n',
  );
  shell.run('extract', 'data.arc', '--out', 'loose');
  expect(shell.run('query', 'loose/units.txt', '--where', 'speed:3').stdout).toBe(
    'Name,Max Level,Speed\r\nCrow,2,3\r\n',
  );
  expect(shell.run('query', 'base.arz', '--where', 'name:ember').stderr).toMatch(/add .*Text_EN\.arc/);
  expect(shell.run('query', 'damaged.arz', '--where', '')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('axe.dbr'),
  });
  for (const call of [
    ['--where', 'damge:1'],
    ['--where', '', '--columns', 'damge'],
  ]) {
    const hint = expect.stringContaining('Did you mean "damage"?');
    expect(shell.run('query', 'base.arz', ...call)).toMatchObject({ status: 2, stdout: '', stderr: hint });
  }
});
