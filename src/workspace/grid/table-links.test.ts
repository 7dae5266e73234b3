import { expect, test } from 'vitest';
import { archiveOf, drop } from '../../testing/workspace';
import { TableSheet } from '../sheets/table-sheet';
import { linkFinder } from './table-links';

test('cells of a column with links lead to the files that exist', async () => {
  const { workspace, stack } = await drop({
    'a.mpq': await archiveOf('mpq-v1', { 'a.txt': 'a', 'icons/axe.blp': 'b' }),
  });
  const { catalog } = stack;
  const link = { role: 'texture', path: 'Icons\\*.blp' };
  const sheet = new TableSheet({ rowCount: 0, columns: [{ name: 'icon', type: 'text', cells: [], link }] });
  const source = { stack: stack.id, file: catalog.refOf(catalog.find('a.txt')), settings: {} };
  const find = linkFinder(workspace, source, sheet, ['name', 'icon']);
  const axe = { stack: stack.id, file: catalog.refOf(catalog.find('icons/axe.blp')), isPicture: true };
  expect(await find(['Axe', 'Axe'])).toEqual([undefined, axe]);
  expect(await find(['Bow', 'Bow'])).toEqual([undefined, undefined]);
});
