import { describe, expect, test, vi } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import { foldKey } from '../../model/records';
import { CORPUS, corpusArchives, corpusBytes } from '../../testing/corpus';
import { bool, float, int, text, writeArz } from '../../testing/records';
import { archiveOf, drop } from '../../testing/workspace';
import { Draft } from '../edits/draft';
import { loadTagTexts, withTagsAsText, withTextColumns } from '../grid/game-texts';
import { select, sheetOf } from '../grid/sources';
import { formatRows } from '../sheets/output';
import { columnsOf } from '../sheets/selection';
import { type BulkOperation, planBulkEdit } from './bulk-edit';
import { planCsvImport } from './csv';
import { FieldChanges } from './field-changes';
import { RecordEditor } from './record-editor';
import { storedFields } from './record-edits';
import { type TypeAnswers, TypeQuestions } from './type-questions';

const TEMPLATE = text('templateName', 'database/templates/a.tpl');
const RECORDS = [
  {
    path: 'a.dbr',
    fields: [
      TEMPLATE,
      text('code', '007'),
      float('damage', 1.125),
      text('flag', 'true'),
      float('huge', 123_456_789_012),
      int('level', 45),
      text('note', '=1+1'),
      float('ranks', -1, 0.1, 0),
      text('title', 'tagA'),
    ],
  },
  { path: 'b.dbr', fields: [TEMPLATE, bool('bound', 1), int('level', -5)] },
];

async function open(files?: Parameters<typeof drop>[0]) {
  const texts = await archiveOf('arc-grim-dawn', { 'tags.txt': 'tagA=Ember Blade\ntagB=Other\n' });
  const { workspace, stack } = await drop(files ?? { 'database.arz': await writeArz(RECORDS), 'Text_EN.arc': texts });
  const source = { stack: stack.id, scope: { folder: '' } };
  const begin = async (answers?: TypeAnswers) => {
    const columns = await columnsOf(await sheetOf(workspace, source), UNWATCHED);
    return {
      columns: columns.map(({ name }) => name),
      changes: new FieldChanges(new RecordEditor(workspace, stack.catalog, UNWATCHED, new TypeQuestions(answers))),
    };
  };
  return {
    workspace,
    find: async (query: string) => (await select(workspace, source, query, UNWATCHED)).count,
    fields: (path: string) => storedFields(workspace, stack.catalog, stack.catalog.find(path)),
    async bulk(operation: BulkOperation) {
      const [draft, { changes }] = [new Draft(workspace, stack), await begin()];
      await planBulkEdit(changes, changes.editor.sheet.rows, operation);
      await changes.applyTo(draft);
      return { count: draft.commit('edit'), notes: changes.notes };
    },
    async exported() {
      const [{ columns }, sheet] = [await begin(), await sheetOf(workspace, source)];
      const shown = await withTagsAsText(workspace, stack.id, sheet);
      const table = await withTextColumns(sheet, shown, sheet.rows, columns, UNWATCHED);
      return Array.from(formatRows(table.reader, sheet.rows, table.columns, 'csv'), (piece) => piece.text).join('');
    },
    async importCsv(csv: string | Uint8Array, answers?: TypeAnswers) {
      const { changes } = await begin(answers);
      await planCsvImport(
        changes,
        typeof csv === 'string' ? utf8(csv) : csv,
        await loadTagTexts(workspace, stack.id),
        UNWATCHED,
      );
      const after = [...changes.byRow.values()].flat().map((change) => change.after);
      return {
        after,
        notes: changes.notes,
        ...(changes.editor.questions.asked.length > 0 && { questions: changes.editor.questions }),
      };
    },
  };
}

describe('a bulk edit', () => {
  test.each<[BulkOperation, unknown[]]>([
    [{ key: 'LEVEL', kind: 'multiply', text: '0.7' }, [int('level', 32), int('level', -4)]],
    [{ key: 'ranks', kind: 'multiply', text: '-3' }, [float('ranks', 3, -0.3, 0), undefined]],
    [{ key: 'ranks', kind: 'add', text: '0.2' }, [float('ranks', -0.8, 0.3, 0.2), undefined]],
    [{ key: 'note', kind: 'replace', find: '1', text: '$&é' }, [text('note', '=$&é+$&é'), undefined]],
    [{ key: 'damage', kind: 'set', text: '2', addsMissing: false }, [float('damage', 2), undefined]],
    [{ key: 'damage', kind: 'set', text: '2', addsMissing: true }, [float('damage', 2), float('damage', 2)]],
    [{ key: 'level', kind: 'set', text: '', addsMissing: false }, [undefined, undefined]],
  ])('%j', async (operation, expected) => {
    const { bulk, fields } = await open();
    await bulk(operation);
    for (const [index, record] of RECORDS.entries()) {
      const others = record.fields.slice(1).filter(({ key }) => key !== foldKey(operation.key));
      const sorted = others.concat(expected[index] ?? []).sort((a, b) => (a.key < b.key ? -1 : 1));
      expect(await fields(record.path)).toEqual([TEMPLATE, ...sorted]);
    }
  });

  test('refuses what a type cannot hold, and reports what it leaves alone', async () => {
    const { bulk } = await open();
    await expect(bulk({ key: 'level', kind: 'multiply', text: '1e9' })).rejects.toThrow(
      'a.dbr: level takes a whole number',
    );
    expect(await bulk({ key: 'note', kind: 'add', text: '1' })).toEqual({
      count: 0,
      notes: ['left alone: 1 record without note', 'left alone: 1 record where note is not a number'],
    });
  });

  test('is seen by queries, for which no record is unpacked again', async () => {
    const { workspace, bulk, find } = await open();
    await bulk({ key: 'damage', kind: 'set', text: '7', addsMissing: false });
    const unpackRecords = vi.fn(workspace.pool.tasks.tables.unpackRecords);
    workspace.pool.tasks = { tables: { unpackRecords } };
    expect([await find('damage:7'), await find('level:*')]).toEqual([1, 2]);
    expect(unpackRecords).not.toHaveBeenCalled();
  });
});

describe('a CSV', () => {
  test('that we exported changes nothing', async () => {
    const { exported, importCsv } = await open();
    expect(await exported()).toContain('Ember Blade');
    expect(await importCsv(await exported())).toEqual({ after: [], notes: [] });
  });

  test.each([
    ['path,code,flag,huge,note,bound\na.dbr,7,TRUE,1.23457E+11,=1+1,\nb.dbr,,,,,TRUE', []],
    ['My mod;;\r\n;;\r\nPath;Damage;Level\r\n\r\nA.dbr;1,125;45,00\r\n;;\r\n', []],
    ['\uFEFFsep=;\npath;damage;level\na.dbr;2,5;1.200', [float('damage', 2.5), int('level', 1200)]],
    ['path\tdamage\tlevel\ra.dbr\t1,234.5\t1,200', [float('damage', 1234.5), int('level', 1200)]],
    [
      'path,note\na.dbr,the king and the queen of the café in the north',
      [text('note', 'the king and the queen of the café in the north')],
    ],
    ['path;damage\na.dbr;−1 234,5', [float('damage', -1234.5)]],
    ['path;ranks\na.dbr;"\'-1;0.125;0"', [float('ranks', -1, 0.125, 0)]],
    ["path,note,level,damage\na.dbr,'=2,,1.13", [text('note', '=2'), undefined, float('damage', 1.13)]],
    ['path,damage,title\nb.dbr,3,\na.dbr,1.125,tagB', [float('damage', 3), text('title', 'tagB')]],
  ])('%j', async (csv, after) => {
    expect(await (await open()).importCsv(csv)).toEqual({ after, notes: [] });
  });

  test.each([
    ['path,damage\na.dbr,"1,200"', 'row 2 (a.dbr): "1,200" may mean 1.200 or 1200'],
    ['path,damage\na.dbr,01. Mai', 'damage takes a number'],
    ['path,damage\na.dbr,1,5', 'more cells than the header'],
    ['path,level\na.dbr,1\nA.dbr,2', 'an earlier row has the same path'],
    ['path,level,LEVEL\n', 'two columns named LEVEL'],
    ['path,note\na.dbr,"open', 'quotation mark'],
    ['file,level\na.dbr,1', 'no row names the columns'],
  ])('%j is refused', async (csv, message) => {
    await expect((await open()).importCsv(csv)).rejects.toThrow(message);
  });

  test('has strange rows and columns, and texts for tags, reported and not applied', async () => {
    const { after, notes } = await (await open()).importCsv('path,title,my dps\na.dbr,Frost Blade,9\nTotal,,9');
    expect(after).toEqual([]);
    expect(notes).toEqual(
      [/my dps/, /row 3, "Total"/, /other text for a tag/].map((note) => expect.stringMatching(note)),
    );
  });

  describe('with values that are tags too', () => {
    const files = async (withTexts: boolean) => ({
      'database.arz': await writeArz([
        { path: 'a.dbr', fields: [TEMPLATE, text('dash', '-'), text('itemNameTag', 'tagA'), text('kind', 'Life')] },
      ]),
      ...(withTexts && {
        'Text_EN.arc': await archiveOf('arc-grim-dawn', { 'tags.txt': 'tagA=Ember\nLife=Health\n' }),
      }),
    });

    test.each([true, false])('has its edits taken, and nothing else (texts open: %s)', async (withTexts) => {
      const csv = await (await open(await files(true))).exported();
      expect(csv).toContain(',-,tagA,Ember,Life,Health,');
      const { importCsv } = await open(await files(withTexts));
      expect(await importCsv(csv)).toEqual({ after: [], notes: [] });
      expect(await importCsv(csv.replace('tagA', 'myBlade').replace('Life', 'Health'))).toEqual({
        after: [text('itemNameTag', 'myBlade'), text('kind', 'Health')],
        notes: [],
      });
      expect(await importCsv("path,dash,itemNameTag,kind\na.dbr,'-,myBlade,Fire")).toEqual({
        after: [text('itemNameTag', 'myBlade'), text('kind', 'Fire')],
        notes: [],
      });
    });

    test('has a changed text reported', async () => {
      const { exported, importCsv } = await open(await files(true));
      expect(await importCsv((await exported()).replace(',Ember,Life', ',Frost,Life'))).toEqual({
        after: [],
        notes: [expect.stringMatching(/1 cell .*other text for a tag/)],
      });
    });
  });

  test('asks for the types that nothing tells, and takes the answers', async () => {
    const of = (name: string) => text('templateName', `database/templates/${name}.tpl`);
    const { importCsv } = await open({
      'database.arz': await writeArz([
        { path: 'a.dbr', fields: [of('a'), int('mixed', 1)] },
        { path: 'b.dbr', fields: [of('b'), float('mixed', 1)] },
        { path: 'c.dbr', fields: [of('c')] },
      ]),
      'templates.arc': await archiveOf('arc-grim-dawn', { 'c.tpl': 'Variable\n{\nname = "aura"\ntype = "bool"\n}' }),
    });
    const csv = 'path;MIXED;glow;aura\na.dbr;1;7;\nc.dbr;2,5;8;1';
    const { after, questions } = await importCsv(csv);
    expect(after).toEqual([bool('aura', 1)]);
    const [glow, mixed] = questions.asked;
    expect([glow.key, glow.template, questions.open]).toEqual(['glow', undefined, [mixed]]);
    expect(mixed).toMatchObject({ template: 'c.tpl', text: '2,5' });

    const answered = await importCsv(csv, { [glow.id]: { type: 'int' }, [mixed.id]: { type: 'float' } });
    expect(answered.after).toEqual([int('glow', 7), float('mixed', 2.5), int('glow', 8), bool('aura', 1)]);
    expect(answered.questions.open).toEqual([]);
    await expect(importCsv(csv, { [mixed.id]: { type: 'int' } })).rejects.toThrow('mixed takes a whole number');
  });

  test.skipIf(!CORPUS).each(corpusArchives('arz').filter((name) => name.endsWith('.arz')))(
    'of all of %s changes nothing',
    async (name) => {
      const { exported, importCsv } = await open({
        'a.arz': corpusBytes(name),
        'Text_EN.arc': corpusBytes('arz/gd_game_text_en.arc'),
      });
      expect(await importCsv(await exported())).toEqual({ after: [], notes: [] });
    },
  );
});
