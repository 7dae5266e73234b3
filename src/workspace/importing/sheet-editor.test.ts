import { describe, expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { parseField } from '../../model/field-text';
import { UNWATCHED } from '../../model/job';
import type { Field } from '../../model/records';
import { TableSheet } from '../sheets/table-sheet';
import { planBulkEdit } from './bulk-edit';
import { planCsvImport } from './csv';
import { FieldChanges } from './field-changes';

const IDS = ['hfoo', 'hkni'];
const ROWS: Field[][] = [
  [{ key: 'hp', type: 'int', values: [420] }],
  [{ key: 'title', type: 'string', values: ['Knight'] }],
];

/** Edits of a table that is no database. */
function unitChanges(codePage?: string) {
  return new FieldChanges({
    sheet: new TableSheet({ rowCount: 2, columns: [{ name: 'unitID', type: 'text', cells: IDS }] }),
    rowNoun: 'unit',
    codePage,
    findRow: (id) => (IDS.includes(id) ? IDS.indexOf(id) : undefined),
    isKey: (name) => name !== '',
    reader: (keys) => (row) => keys.map((key) => ROWS[row].find((field) => field.key === key)),
    kindOfNew: async (_row, key) => ({ key, type: 'int', isList: false }),
    parse: ({ key, type }, text, previous) => parseField(key, type, text, previous),
    spell: (value) => value,
    write: async () => {},
  });
}

const newValues = (changes: FieldChanges) =>
  [...changes.byRow].flatMap(([row, updates]) => updates.map(({ after }) => [IDS[row], after?.key, after?.values[0]]));

describe('a table in a file', () => {
  test('takes a bulk edit, and its rows are named in notes and errors', async () => {
    const changes = unitChanges();
    await planBulkEdit(changes, [0, 1], { key: 'hp', kind: 'multiply', text: '1.5' });
    expect(newValues(changes)).toEqual([['hfoo', 'hp', 630]]);
    expect(changes.notes).toEqual(['left alone: 1 unit without hp']);
    const setting = planBulkEdit(changes, [1], { key: 'hp', kind: 'set', text: 'many', addsMissing: true });
    await expect(setting).rejects.toThrow(/^hkni.*hp takes a whole number/);
  });

  test('takes a CSV, whose rows are found by the first column', async () => {
    const changes = unitChanges();
    await planCsvImport(changes, utf8('hp;UNITID\n835;hkni\n420;hfoo\n1;none\n'), String, UNWATCHED);
    expect(newValues(changes)).toEqual([['hkni', 'hp', 835]]);
    expect(changes.notes).toEqual([`ignored: 1 row with no readable unit's unitID, first row 4, "none"`]);
  });

  test.each([
    ['its code page', Buffer.from('unitID,title\nhkni,\xdf\xed\n', 'latin1')],
    ['UTF-8', utf8('unitID,title\nhkni,Ян\n')],
  ])('reads a CSV in %s', async (_, bytes) => {
    const changes = unitChanges('windows-1251');
    await planCsvImport(changes, new Uint8Array(bytes), String, UNWATCHED);
    expect(newValues(changes)).toEqual([['hkni', 'title', 'Ян']]);
  });
});
