import type { Locator } from '@playwright/test';
import { drop, pathsOf } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { checkAccessibility } from './support/accessibility';
import { type App, expect, test } from './support/app';

const SWORD = 'records/items/weapons/swords/ember_sword04.dbr';
const MAX_TAB_STOPS = 80;

test.use({ reducedMotion: 'reduce' });

async function checkTab(app: App, name: string) {
  await app.tab(name).click();
  await checkAccessibility(app, name);
}

async function checkTool(app: App, name: string, sign: string | RegExp) {
  await app.page.getByRole('banner').getByRole('button', { name }).click();
  await expect(app.view).toContainText(sign);
  await checkAccessibility(app, name);
}

/** A menu or a dialog, by the button or the keys that open it. */
async function checkPopup(app: App, opener: { button: string } | { keys: string }) {
  await ('keys' in opener ? app.page.keyboard.press(opener.keys) : app.button(opener.button).click());
  await expect(app.page.locator(':popover-open > *, dialog[open]').first()).toBeVisible();
  await checkAccessibility(app, Object.values(opener)[0]);
  await app.page.keyboard.press('Escape');
}

test('axe finds nothing on the empty page, in records, or in queries', async ({ app, page }) => {
  await app.open({ 'broken.grf': 'Master of Magic\0' });
  await expect(app.alert).toBeVisible();
  await checkAccessibility(app, 'empty');
  await app.button('Try a sample ARZ').click();
  await expect(app.rows.first()).toBeVisible();
  await checkAccessibility(app, 'tree and list');
  await checkTab(app, 'Records');
  await app.select(SWORD);
  await checkAccessibility(app, 'record');
  await checkTab(app, 'Used by');
  await app.row(SWORD).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Open to the side' }).click();
  await app.button('Check').click();
  await expect(app.view).toContainText('checked');
  await app.row(SWORD).click({ button: 'right' });
  await expect(page.getByRole('menu')).toBeVisible();
  await checkAccessibility(app, 'tabs, two panes, Check and a context menu');
  await page.keyboard.press('Escape');
  await app.button('Two panes').click();
  await checkTool(app, 'Dangling links', '.dbr');
  await app.button('Query').click();
  await page.getByRole('combobox', { name: 'Query' }).fill('levelRequirement:<50');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('gridcell').first()).toBeVisible();
  await app.button('Columns').click();
  await page.getByRole('combobox', { name: 'Query' }).fill('cla');
  await expect(page.getByRole('option', { name: 'Class', exact: true }).first()).toBeVisible();
  await checkAccessibility(app, 'query');
});

test('axe finds nothing in the previews', async ({ app }) => {
  await app.button('Try a sample GRF').click();
  await app.filter.fill('*.bmp');
  await checkTab(app, 'Gallery');
  for (const path of [
    'data/texture/유저인터페이스/item/빨간물약.bmp',
    'data/sprite/몬스터/jelly.act',
    'data/wav/effect/level_up.wav',
    'data/luafiles514/lua files/prices.lub',
    'data/model/3dmob/sample.gr2',
  ]) {
    await app.select(path);
    await checkAccessibility(app, path);
  }
  for (const tab of ['Structure', 'Hex', 'Info']) await checkTab(app, tab);
});

test('axe finds nothing in the tools, menus and dialogs', async ({ app, page }) => {
  await app.button('Try a sample MPQ').click();
  await checkTool(app, 'Diff', 'changed');
  await checkTool(app, 'Conflicts', 'UnitData.slk');
  await checkTool(app, 'Verify', 'every checksum matches');
  await app.button('Search').click();
  await page.getByRole('searchbox', { name: 'Search contents' }).fill('ember');
  await page.keyboard.press('Enter');
  await expect(app.view).toContainText('searched');
  await checkAccessibility(app, 'search');
  await app.select('Tables/Creature.dbc');
  await checkPopup(app, { button: 'Open' });
  await app.tree.focus();
  await checkPopup(app, { keys: 'F2' });
  await app.tree.press('Delete');
  await checkTool(app, 'Changes', 'Creature.dbc');
  for (const keys of ['Control+Shift+S', '?', 'Control+k']) await checkPopup(app, { keys });
});

/** Presses Tab until `target` has the focus, and then `keys`. */
async function reach(target: Locator, ...keys: string[]) {
  const { keyboard } = target.page();
  await expect(target).toBeVisible();
  for (let presses = 0; !(await target.evaluate((element) => element.matches(':focus'))); presses++) {
    expect(presses, `Tab reaches ${target}`).toBeLessThan(MAX_TAB_STOPS);
    await keyboard.press('Tab');
  }
  for (const key of keys) await keyboard.press(key);
}

test('the jobs can be done without a pointer', async ({ app, page }) => {
  const { keyboard } = page;
  const enter = async (text: string) => {
    await keyboard.insertText(text);
    await keyboard.press('Enter');
  };
  const heading = (name: string) => expect(app.view.getByRole('heading', { name, exact: true })).toBeVisible();
  await reach(app.button('Try a sample ARZ'), 'Enter');
  await expect(app.tree).toBeVisible();

  await keyboard.press('Control+Shift+Y');
  await reach(page.getByRole('combobox', { name: 'Query' }));
  await enter('offensivePhysicalMax:210 AND Class:WeaponMelee_Sword ');
  await expect(page.getByRole('gridcell').first()).toContainText('ember_sword04');
  await reach(page.getByRole('grid', { name: 'Results' }).getByRole('rowgroup'), 'Enter');
  await heading('ember_sword04.dbr');

  await reach(page.getByRole('searchbox', { name: 'Filter fields' }));
  await keyboard.insertText('offensivePhysicalMax');
  await expect(app.view.getByRole('rowheader')).toHaveCount(1);
  await reach(page.locator('.record'), 'ArrowDown', 'Enter', 'Control+a');
  await enter('211');
  await expect(page.getByText('1 edited')).toBeVisible();
  await keyboard.press('Control+s');
  expect((await app.download(() => reach(app.button('Build as a ZIP'), 'Enter'))).name).toBe('DrownedKing.zip');
  await expect(page.getByText('1 edited')).toBeHidden();
  expect(Buffer.from((await app.download(() => keyboard.press('Control+s'))).bytes).toString()).toContain(',211');
  await reach(app.tab('Record'), 'ArrowRight', 'ArrowRight');
  await expect(app.tab('Record')).toHaveAttribute('aria-selected', 'false');

  await keyboard.press('Control+Shift+F');
  await reach(page.getByRole('searchbox', { name: 'Search contents' }));
  await enter('ember_sword04.dbr');
  await expect(app.view).toContainText('searched');
  await reach(page.getByRole('tree', { name: 'Hits' }), 'End', 'Enter');
  await heading('lt_ember_weapons04.dbr');

  await keyboard.press('/');
  await enter(SWORD);
  await heading('ember_sword04.dbr');
  await keyboard.press('Control+Shift+S');
  await reach(page.getByLabel('Contents').and(page.locator('select')), 'ArrowDown');
  const patch = await app.download(() => reach(app.button('Save'), 'Enter'));
  expect(pathsOf((await drop({ [patch.name]: patch.bytes })).catalog)).toEqual([SWORD]);
  const zip = await app.download(() => keyboard.press('Control+Shift+E'));
  expect((await readZip(zip.bytes)).has(SWORD)).toBe(true);
});

test('Back returns to the row that was opened, with the focus', async ({ app, page }) => {
  const { keyboard } = page;
  const openLastAndReturn = async (grid: Locator) => {
    await expect(grid.getByRole('gridcell').first()).toBeVisible();
    const last = grid.locator(`[aria-rowindex="${await grid.getAttribute('aria-rowcount')}"]`);
    await expect(last).not.toBeInViewport();
    await grid.press('End');
    await expect(last).toBeInViewport();
    await keyboard.press('Enter');
    await expect(app.tab('Hex')).toBeVisible();
    await page.goBack();
    await expect(grid).toBeFocused();
    await expect(last).toBeInViewport();
  };
  await app.button('Try a sample ARZ').click();
  await app.filter.fill('*.tex');
  await app.button('View together').click();
  await expect(app.view).toContainText('Matches');
  await app.tab('List').click();
  await openLastAndReturn(page.getByRole('grid', { name: 'Contents' }));
  await app.button('Query').click();
  await openLastAndReturn(page.getByRole('grid', { name: 'Results' }));
});
