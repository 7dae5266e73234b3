import { expect, test } from 'vitest';
import { UNWATCHED } from '../../model/job';
import { archiveOf, drop } from '../../testing/workspace';
import { readAsset } from '../../workspace/decode/decode';
import { applyEdit, previewEdit } from './table-edits';

const HEADER = 'Name\tCost\tSpeed\r\n';
const UNITS = `${HEADER}Wolf\t9\t1.50\r\nBear\t10\t0.123456789012\r\nBear\t2\t\r\n`;
const CALL = { ...UNWATCHED, emit: async () => {} } as never;

async function openUnits() {
  const { workspace, stack } = await drop({ 'a.arc': await archiveOf('arc-grim-dawn', { 'units.txt': UNITS }) });
  const file = () => stack.catalog.find('units.txt');
  const editOf = (edit: object) => {
    const source = { stack: stack.id, file: stack.catalog.refOf(file()), settings: {} };
    return { stack: stack.id, source, query: '', start: 0, ...edit } as never;
  };
  const text = async () =>
    new TextDecoder('windows-1252').decode(await readAsset(stack.catalog, file(), workspace.host));
  return {
    text,
    preview: (edit: object) => previewEdit(editOf(edit), CALL, workspace),
    async apply(edit: object) {
      await applyEdit(editOf(edit), CALL, workspace);
      return text();
    },
  };
}

const csv = (text: string) => ({ csv: { path: 'units.csv', source: new Blob([text]) }, templates: [] });
const paste = (text: string, columns: string[], height = 1) => ({ paste: { text, columns, width: 1, height } });
const BY_COST = { sort: { column: 'Cost', descending: false } };

// biome-ignore format: one case on each line
test.each([
  ['a cell', { row: 1, operation: { kind: 'set', key: 'Name', text: 'Cub' } }, UNITS.replace('Bear', 'Cub')],
  ['whole numbers, which stay whole', { query: 'Cost:>5', operation: { kind: 'multiply', key: 'Cost', text: '1.5' } }, UNITS.replace('\t9\t', '\t14\t').replace('\t10\t', '\t15\t')],
  ['fractions, with all their digits', { operation: { kind: 'add', key: 'Speed', text: '1' } }, UNITS.replace('1.50', '2.5').replace('0.12', '1.12')],
  ['a new row', { row: 'new', operation: { kind: 'set', key: 'Name', text: 'Owl', addsMissing: true } }, `${UNITS}Owl\t\t\r\n`],
  ['clones, in the order on screen', { ...BY_COST, action: 'clone', count: 2 }, `${UNITS}Bear\t2\t\r\nWolf\t9\t1.50\r\n`],
  ['deletions', { ...BY_COST, action: 'delete', start: 1, count: 2 }, `${HEADER}Bear\t2\t\r\n`],
  ['a paste that runs past the end', { start: 2, ...paste('Cub\t3\t0,5\r\nOwl\t4\t\r\n', ['Name', 'Cost', 'Speed']) }, UNITS.replace('Bear\t2\t', 'Cub\t3\t0.5\r\nOwl\t4\t')],
  ['one value pasted into several cells', paste('7', ['Cost', 'Speed'], 2), UNITS.replace('\t9\t', '\t7\t').replace('\t10\t', '\t7\t')],
  ['pasted text with its spaces', paste(' cub', ['Name']), UNITS.replace('Wolf', ' cub')],
  ['clearing', paste('', ['Speed']), UNITS.replace('1.50', '')],
  ['a CSV without changes, reordered', csv('Name;Cost;Speed\nBear;2;\nBear;10;0,123456789\nWolf;9;1,5\n'), UNITS],
  ['a CSV with a namesake changed and a new row', csv('Name,Cost\nBear,3\nBear,10\nOwl,1\n'), UNITS.replace('Bear\t2\t', 'Bear\t3\t\r\nOwl\t1\t')],
  ['a typed CSV with spaces, units, a remark and a decomposed accent', csv('Name, Cost, Speed\n, $, m/s\nE\u0301lk, 1, slow\nThe end\n'), `${UNITS}Élk\t1\tslow\r\n`],
])('a table takes %s', async (_, edit, expected) => {
  expect(await (await openUnits()).apply(edit)).toBe(expected);
});

test('the preview of a CSV names the rows that it adds', async () => {
  const { notes } = await (await openUnits()).preview(csv('Name,Cost\nWolf,9\nTotal,21\n'));
  expect(notes).toEqual(['added, since the table has no such Name: "Total"']);
});

test.each([
  [csv('Name,Cost\nBear,3\n'), /several rows are named "Bear"/],
  [csv('Name,Cost\nWolf,1\nOwl,"a\tb"\n'), /units.txt.*separator/],
  [paste('1\t2', ['Speed']), /2 columns were copied, but there is room for 1/],
])('bad input changes nothing, and the preview names the cause (%#)', async (edit, cause) => {
  const units = await openUnits();
  await expect(units.preview(edit)).rejects.toThrow(cause);
  await expect(units.apply(edit)).rejects.toThrow(cause);
  expect(await units.text()).toBe(UNITS);
});
