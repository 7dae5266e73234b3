import { crateSample } from '../samples/crate';
import { CORPUS, corpusPath } from '../src/testing/corpus';
import { type App, expect, test } from './support/app';
import { test as commandTest } from './support/command';

const SWORD = 'records/items/weapons/swords/ember_sword04.dbr';

const field = ({ view }: App, key: string) =>
  view.getByRole('row').filter({ has: view.page().getByRole('rowheader', { name: key, exact: true }) });
const heading = ({ view }: App, name: string) => view.getByRole('heading', { name, exact: true });
const rowsOf = ({ view }: App, name: string) => view.getByRole('grid', { name }).getByRole('rowgroup').getByRole('row');

/** The share of a picture's pixels that are not transparent. */
const coverage = (canvas: HTMLCanvasElement) => {
  const pixels = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? new Uint8Array();
  return pixels.filter((value, index) => index % 4 === 3 && value > 0).length / (canvas.width * canvas.height);
};

test('finds an item by its name in the game, with its stats and icon, in two languages', async ({ app, page }) => {
  await app.button('Try a sample ARZ').click();
  await app.filter.fill('emberbrand of the drowned');
  await app.row(SWORD).click();
  await expect(field(app, 'itemNameTag')).toContainText('Emberbrand of the Drowned King');
  await expect(field(app, 'offensivePhysicalMax').getByRole('cell')).toHaveText(['float', '210']);
  expect(await field(app, 'bitmap').getByRole('img').evaluate(coverage)).toBeGreaterThan(0.9);
  const colourOf = (text: RegExp) =>
    field(app, 'itemText')
      .getByText(text)
      .last()
      .evaluate((span) => getComputedStyle(span).color);
  expect(await colourOf(/^Ember$/)).not.toBe(await colourOf(/answers whoever/));

  await expect(field(app, 'defensiveCold')).toHaveCount(0);
  await page.getByLabel('Show zeros').check();
  await page.getByLabel('Language').selectOption('German');
  await expect(field(app, 'itemNameTag')).toContainText('Glutklinge des ertrunkenen Königs');
  await app.filter.fill('Frostnova');
  await app.row('records/skills/frost/nova.dbr').click();
  await expect(heading(app, 'nova.dbr')).toBeVisible();
  await expect(field(app, 'defensiveCold')).toContainText('0');
  await page.getByRole('searchbox', { name: 'Filter fields' }).fill('mana cost');
  await expect(app.view.getByRole('rowheader')).toHaveText(['skillManaCost']);
  await expect(field(app, 'skillManaCost').getByRole('listitem').nth(15)).toHaveText('66');
  await expect(field(app, 'skillManaCost').getByRole('img', { name: 'From 21 to 66' })).toBeVisible();
});

test('tells who drops an item, follows links there and back, and lists those that dangle', async ({ app, page }) => {
  await app.button('Try a sample ARZ').click();
  await app.select(SWORD);
  const skill = field(app, 'itemSkillName').getByRole('link');
  await skill.hover();
  await expect(page.getByRole('tooltip')).toContainText('Calls the Ember down');
  await skill.click();
  await expect(heading(app, 'bolt.dbr')).toBeVisible();
  await page.goBack();
  await expect(field(app, 'itemSkillName')).toHaveAttribute('aria-current', 'true');

  await app.tab('Used by').click();
  const users = rowsOf(app, 'Used by');
  await expect(users).toHaveText([/lt_ember_weapons04.dbr.*lootName1/]);
  for (const key of ['ArrowDown', 'ArrowRight']) await page.getByRole('grid', { name: 'Used by' }).press(key);
  await expect(users).toHaveText([/lt_ember_weapons04/, /mt_ember_uniques.dbr.*lootName2/]);
  await page.getByLabel('Expand all').check();
  await expect(users.filter({ hasText: 'cycle' }).first()).toContainText('mt_world.dbr');
  await app.view.getByRole('combobox', { name: 'Show' }).selectOption('Monster (8)');
  await expect(users).toHaveCount(8);
  await users.filter({ hasText: 'The Drowned King' }).click();
  await expect(field(app, 'lootRightHandItem1')).toHaveAttribute('aria-current', 'true');
  await expect(field(app, 'skillName1').getByRole('img', { name: 'Dangling link' })).toBeVisible();
  await page.goBack();
  await expect(users).toHaveCount(8);

  await app.button('Dangling links').click();
  await expect(rowsOf(app, 'Dangling links')).toHaveText([/sword_tide.tex.*bitmap/, /undertow.dbr.*drowned_king.dbr/]);
  await page.getByRole('searchbox', { name: 'Filter missing paths' }).pressSequentially('.dbr');
  await expect(rowsOf(app, 'Dangling links')).toHaveText([/undertow.dbr/]);
  expect(Buffer.from((await app.download(app.button('Export as CSV'))).bytes).toString()).toMatch(
    /^\uFEFFmissing,namedIn,neededAs,archive\r\n\S+undertow.dbr,\S+drowned_king.dbr,skillName1,\S+\r\n$/,
  );
});

test('says which text archive to add, and reads a dropped .dbr against what is open', async ({ app }) => {
  const sample = await crateSample();
  await app.open({ 'database.arz': sample['database/database.arz'] });
  const note = app.page.getByText('add resources/Text_EN.arc');
  await expect(note).toBeVisible();
  await app.open({ 'Text_EN.arc': sample['resources/Text_EN.arc'], 'renamed.arc': sample['resources/Items.arc'] });
  await expect(note).toBeHidden();
  await app.select('icons/axe_mire.tex');
  await app.tab('Used by').click();
  await expect(rowsOf(app, 'Used by')).toHaveText(Array(5).fill(/Mirecleaver.*bitmap/));
  await app.tab('Picture').click();

  const lines = ['templateName,x.tpl,', 'itemNameTag,tagAxeMire2,', `lootName1,${SWORD},`, 'weights,1.5;2;3,'];
  await app.open({ 'mine.dbr': lines.join('\r\n') });
  await expect(field(app, 'weights').getByRole('listitem')).toHaveText(['1.5', '2', '3']);
  await expect(field(app, 'itemNameTag')).toContainText('Mirecleaver of the Ferryman');
  await field(app, 'lootName1').getByRole('link').click();
  await expect(field(app, 'bitmap').getByRole('img')).toBeVisible();
});

test('edits, adds and removes fields, clones a record and imports .dbr files', async ({ app, page }) => {
  await app.button('Try a sample ARZ').click();
  await app.select(SWORD);
  await field(app, 'levelRequirement').getByText('48').dblclick();
  await page.keyboard.type('4.5\n');
  await expect(app.alert).toContainText('takes a whole number');
  await page.getByLabel('Value of levelRequirement').fill('0;7');
  // The second edit is typed while the first is still being applied.
  await page.keyboard.type('\n\n0;8\n');
  await expect(field(app, 'levelRequirement').getByRole('listitem')).toHaveText(['0', '8']);
  await page.keyboard.press('Control+z');
  await expect(field(app, 'levelRequirement').getByRole('listitem')).toHaveText(['0', '7']);
  await field(app, 'itemText').focus();
  await page.keyboard.press('Delete');
  await expect(field(app, 'itemText')).toHaveCount(0);

  await app.button('Add field…').click();
  await page.getByLabel('Key', { exact: true }).fill('ITEMTEXT');
  await expect(page.getByText('it is of the type string')).toBeVisible();
  await page.getByLabel('Value, or several').fill('sharp; very');
  await app.button('Add').click();
  await expect(field(app, 'itemText').getByRole('cell')).toHaveText(['string', 'sharp; very']);

  await app.button('Clone…').click();
  await app.button('Clone').click();
  await expect(heading(app, 'ember_sword04_copy.dbr')).toBeVisible();
  await field(app, 'itemNameTag').press('Enter');
  await page.keyboard.type('tagAxeMire2\n');
  await app.filter.fill('Mirecleaver of the Ferryman');
  await expect(app.rows).toHaveText([/mire_axe02/, /ember_sword04_copy/]);
  const source = new TextDecoder().decode((await app.download()).bytes);
  expect(source).toContain('bolt.dbr,\r\nitemText,sharp; very,\r\nlevelRequirement,0;7,\r\n');

  await app.filter.fill('');
  await app.view.getByRole('button', { name: 'swords' }).click();
  const picker = page.waitForEvent('filechooser');
  await app.choose('More for this folder', 'Add files here…');
  const files = { 'ember_sword04_copy.dbr': source, 'new.dbr': `${source}glow,1,` };
  await (await picker).setFiles(app.write(files));
  await page.getByLabel('Type of glow').selectOption('bool');
  await app.button('Import').click();
  await expect(page.getByText('Imported 1 record')).toBeVisible();
  await app.select('records/items/weapons/swords/new.dbr');
  await expect(field(app, 'glow').getByRole('cell')).toHaveText(['bool', 'true']);
});

test('does both jobs on a real mod', async ({ app, page }) => {
  test.skip(!CORPUS);
  const names = ['gd_league_s03.arz', 'gd_game_text_en.arc', 'gd_league_s03_text_en.arc', 'gd_league_s03_items.arc'];
  await app.open(names.map((name) => corpusPath(`arz/${name}`)));
  await app.filter.fill('Grim League S02');
  await app.row('records/items/grimleagues03/questitems/grim_league_lootbox_counter_elite.dbr').click();
  await expect(field(app, 'description')).toContainText('Grim League S02');
  expect(await field(app, 'bitmap').getByRole('img').evaluate(coverage)).toBeGreaterThan(0.2);
  await field(app, 'bitmap').getByRole('link').click();
  await expect(heading(app, 'lootbox_yellow.tex')).toBeVisible();
  await app.tab('Used by').click();
  await expect(rowsOf(app, 'Used by')).toHaveText([/counter_elite.dbr.*Grim League S02.*bitmap/]);

  await app.filter.fill("amatok's winter cowl");
  await app.row('records/items/gearhead/gdl_d001_head.dbr').click();
  await page.getByLabel('Expand all').check();
  await expect(rowsOf(app, 'Used by').first()).toHaveText(/gdl_d001_set.dbr.*Amatok's Harbinger.*setMembers/);
  await expect(rowsOf(app, 'Used by').filter({ hasText: 'gdl_d001_head.dbr' })).toContainText('cycle');
  await rowsOf(app, 'Used by').first().click();
  await field(app, 'setMembers').getByRole('link', { name: 'gdl_d001_torso.dbr' }).hover();
  await expect(page.getByRole('tooltip')).toContainText("Amatok's Chestguard");

  await app.button('Dangling links').click();
  await expect(app.view.getByText('database.arz is not open')).toBeVisible();
  await rowsOf(app, 'Dangling links').first().click();
  await expect(field(app, 'idleAnimation')).toBeInViewport();
  await expect(app.view.getByText(/not open: .*database\.arz/)).toHaveCount(1);
  await expect(app.view.getByRole('img', { name: 'Dangling link' })).toHaveCount(0);
});

commandTest('rummage refs prints users, users of users and dangling links', async ({ shell }) => {
  const sample = await crateSample();
  shell.write(Object.fromEntries(Object.entries(sample).map(([path, bytes]) => [`game/${path}`, bytes])));
  const table = 'records/items/loottables/lt_ember_weapons04.dbr';
  expect(shell.run('refs', 'game', '--to', SWORD.toUpperCase().replaceAll('/', '\\')).lines).toEqual([
    `${table}\tlootName1`,
  ]);
  expect(shell.run('refs', 'game/database/database.arz', '--to', 'items/icons/axe_mire.tex').lines).toHaveLength(5);
  expect(shell.run('refs', 'game', '--to', SWORD, '--transitive', '--json').json().slice(0, 2)).toEqual([
    { path: table, field: 'lootName1', to: SWORD },
    { path: 'records/items/loottables/mt_ember_uniques.dbr', field: 'lootName2', to: table },
  ]);
  expect(
    shell
      .run('refs', 'game', '--dangling', '--json')
      .json()
      .map(({ to }) => to),
  ).toEqual(['items/icons/sword_tide.tex', 'records/skills/tide/undertow.dbr']);
  expect(shell.run('refs', 'game', '--to', 'records/no.dbr')).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('no file has the path'),
  });
  expect(shell.run('refs', 'game')).toMatchObject({ status: 2, stderr: expect.stringContaining('--to') });
  expect(shell.run('refs', 'game/resources/Items.arc', '--dangling')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no records'),
  });
});
