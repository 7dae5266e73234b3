import { expect } from '@playwright/test';
import { toPng } from '../../src/workspace/convert/png';
import type { App } from './app';

// The steps of the guide's walk-through, for its test and for its pictures.

/** A gradient, in which every pixel differs from its neighbours. */
export const ICON = {
  width: 32,
  height: 32,
  rgba: Uint8Array.from({ length: 32 * 32 * 4 }, (_, at) => [((at >> 2) % 32) * 4, (at >> 7) * 8, 255, 255][at % 4]),
};

const rowOf = ({ view, page }: App, key: string) =>
  view.getByRole('row').filter({ has: page.getByRole('rowheader', { name: key, exact: true }) });

export async function cloneRecord(app: App, path: string, to: string) {
  await app.select(path);
  await app.button('Clone…').click();
  await app.page.getByRole('dialog').getByRole('textbox').fill(to);
  await app.button('Clone').click();
  await expect(app.view.getByRole('heading', { name: to.split('/').at(-1), exact: true })).toBeVisible();
}

/** Leaves the boxes open. */
export async function typeName(app: App, tag: string, text: string) {
  await app.page.getByLabel('Filter fields').fill('itemNameTag');
  await rowOf(app, 'itemNameTag').press('Enter');
  await app.page.getByLabel('Value of itemNameTag').fill(tag);
  await app.page.getByLabel('Text of itemNameTag').fill(text);
}

export async function addIcon(app: App, folder: string, name: string) {
  await expect(app.page.getByLabel('Layers').getByText('1 edited')).toHaveCount(2);
  await app.filter.fill(`${folder}*.tex`);
  await app.rows.first().click();
  await app.view
    .getByLabel('Path')
    .getByRole('button', { name: folder.split('/').at(-2), exact: true })
    .click();
  const picker = app.page.waitForEvent('filechooser');
  await app.choose('More for this folder', 'Add files here…');
  await (await picker).setFiles({ name: `${name}.png`, mimeType: 'image/png', buffer: Buffer.from(await toPng(ICON)) });
  await expect(app.page.getByLabel('Layers').getByText('1 edited')).toHaveCount(3);
}

export async function setField(app: App, path: string, key: string, value: string) {
  await app.select(path);
  await app.page.getByLabel('Filter fields').fill(key);
  await rowOf(app, key).press('Enter');
  await app.page.getByLabel(`Value of ${key}`).fill(value);
  await app.page.keyboard.press('Enter');
  await expect(rowOf(app, key).getByRole('link')).toContainText(value.split('/').at(-1));
}
