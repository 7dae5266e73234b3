import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { Bytes } from '../../bytes/arrays';
import { concat, utf8 } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import { baseName } from '../../model/paths';
import { CORPUS, corpusBytes, corpusPath } from '../../testing/corpus';
import { bool, expectedRecords, float, int, text, writeArz } from '../../testing/records';
import { archiveOf, drop } from '../../testing/workspace';
import { openFile } from '../decode/content';
import { Draft } from '../edits/draft';
import { storedFields } from './record-edits';
import { importRecords } from './record-import';

type Opened = Awaited<ReturnType<typeof drop>>;

const TEMPLATE = text('templateName', 'database/templates/axe.tpl');
const HEAD = 'templateName,database/templates/axe.tpl,\n';
const AXE = [
  TEMPLATE,
  text('FileDescription', ' heavy, sharp, '),
  text('empty', ''),
  text('loot', 'records/a.dbr'),
  float('odd', Number.NaN),
  text('ranges', 'Any;Short'),
  float('speed', 0.1234567, 2),
  int('weight', 3),
];

const open = async (more: Record<string, Bytes> = {}) =>
  drop({
    'a.arz': await writeArz([
      { path: 'records/axe.dbr', fields: AXE },
      { path: 'records/peer.dbr', fields: [TEMPLATE, int('mixed', 1), bool('soulbound', 0), text('tags', 'a', 'b')] },
      { path: 'records/peer2.dbr', fields: [TEMPLATE, float('mixed', 1)] },
      { path: 'records/other.dbr', fields: [text('templateName', 'database/templates/other.tpl'), int('level', 1)] },
    ]),
    ...more,
  });

/** Gives the number of records that changed. */
async function take({ workspace, stack }: Opened, files: Record<string, string | Bytes>) {
  const draft = new Draft(workspace, stack);
  const sources = Object.entries(files).map(([path, content]) => ({ path, source: new Blob([content]) }));
  await importRecords(draft, workspace, sources, UNWATCHED);
  return draft.commit('Import');
}

const fieldsAt = ({ workspace, stack }: Opened, path: string) =>
  storedFields(workspace, stack.catalog, stack.catalog.find(path) ?? NaN);

async function extract({ workspace, catalog }: Opened, file: number) {
  const chunks: Bytes[] = [];
  for await (const chunk of (await openFile(catalog, file, workspace.host)).streamFile()) chunks.push(chunk);
  return concat(chunks);
}

const variable = (name: string, type: string, more = '') =>
  `\tVariable\r\n\t{\r\n\t\tname = "${name}"\r\n\t\ttype = "${type}"\r\n\t\tdescription = "a } b"\r\n\t\t${more}\r\n\t}\r\n`;
const TEMPLATES = {
  'axe.tpl': `Group\r\n{\r\n${variable('Include File', 'include', 'defaultValue = "%TEMPLATE_DIR%database\\Templates\\Base\\Item.tpl"')}}`,
  'base/item.tpl':
    variable('level', 'real') +
    variable('mixed', 'bool') +
    variable('words', 'string', 'class = "array"') +
    variable('', 'include', 'defaultValue = "templates/axe.tpl"'),
};

describe('importing over a record', () => {
  it('changes only what differs, and the rest keeps its bits and its order', async () => {
    const opened = await open();
    const source = new TextDecoder().decode(await extract(opened, 0));
    const edited = source
      .replace('2.000000', '2.5')
      .replace('weight,3,', 'soulbound,1')
      .replace('records/a.dbr', 'Records\\A.dbr;records/B.dbr');
    expect(await take(opened, { 'mod/database/Records/Axe.dbr': edited })).toBe(1);
    const loot = text('loot', 'records/a.dbr', 'records/b.dbr');
    expect(await fieldsAt(opened, 'records/axe.dbr')).toEqual([
      ...AXE.slice(0, 6).with(3, loot),
      bool('soulbound', 1),
      float('speed', 0.1234567, 2.5),
    ]);
  });

  it("takes the editor's style, a byte-order mark and a spreadsheet's padding for no edit", async () => {
    const lines = [
      'Weight,3.0',
      'FileDescription,heavy, sharp',
      'unset,,',
      '',
      'loot,Records/A.dbr,,,',
      ',,,',
      'odd,nan',
      'ranges,Any;Short',
      'speed,0.123457;2',
    ];
    expect(await take(await open(), { 'records/axe.dbr': `\uFEFF${HEAD}${lines.join('\r\n')}` })).toBe(0);
  });

  it.each([
    [`${HEAD}weight,1.5,`, 'records/axe.dbr: weight takes a whole number'],
    [`${HEAD}weight;3;`, 'line 2 does not have the form'],
    ['', 'it has no fields'],
    [`\uFEFF${HEAD}ranges,Топор,`, 'cannot be written in Western'],
  ])('refuses %j', async (source, message) => {
    await expect(take(await open(), { 'records/axe.dbr': source })).rejects.toThrow(message);
  });

  it('refuses two files for one record', async () => {
    await expect(take(await open(), { 'a/records/axe.dbr': HEAD, 'b/records/AXE.dbr': HEAD })).rejects.toThrow(
      'is the same record',
    );
  });
});

describe('text outside ASCII', () => {
  const PROSE = 'the sword of the king and the queen of the café in the north';
  const source = `${HEAD}FileDescription,${PROSE},\n`;
  const described = async (opened: Opened, path: string) => (await fieldsAt(opened, path))[1].values[0];

  it.each([
    ['UTF-8', utf8(source)],
    ['UTF-8 with a mark', utf8(`\uFEFF${source}`)],
    ['UTF-8, decomposed', utf8(source.normalize('NFD'))],
    ['UTF-16', new Uint8Array(Buffer.from(`\uFEFF${source}`, 'utf16le'))],
    ['the code page', new Uint8Array(Buffer.from(source, 'latin1'))],
  ])('reads the same in %s', async (_, bytes) => {
    const opened = await open();
    await take(opened, { 'records/axe.dbr': bytes, 'records/new.dbr': bytes });
    expect([await described(opened, 'records/axe.dbr'), await described(opened, 'records/new.dbr')]).toEqual([
      PROSE,
      PROSE,
    ]);
  });

  it('keeps stored bytes that look like UTF-8 when another line changes', async () => {
    const fields = [TEMPLATE, text('FileDescription', 'cafÃ©'), int('weight', 3)];
    const opened = await drop({ 'a.arz': await writeArz([{ path: 'records/a.dbr', fields }]) });
    const edited = new TextDecoder().decode(await extract(opened, 0)).replace('weight,3', 'weight,4');
    expect(edited).toContain('café');
    await take(opened, { 'records/a.dbr': edited });
    expect(await fieldsAt(opened, 'records/a.dbr')).toEqual(fields.with(2, int('weight', 4)));
  });

  it('keeps them in extracted records, and says so', async () => {
    const opened = await drop({ 'a.arz': await writeArz([]) });
    const draft = new Draft(opened.workspace, opened.stack);
    const files = [{ path: 'records/a.dbr', source: new Blob([source]) }];
    await importRecords(draft, opened.workspace, files, UNWATCHED, { areAsStored: true });
    draft.commit('Import');
    expect(draft.notes).toEqual([expect.stringMatching(/byte for byte in 1 record, first records.a.dbr/)]);
    expect(await extract({ ...opened, catalog: opened.stack.catalog }, 0)).toEqual(
      utf8(source.replaceAll('\n', '\r\n')),
    );
  });
});

describe('a new record', () => {
  const source = `words,x;y,\nlevel,4,\nmixed,1,\n${HEAD}`;
  const expected = [TEMPLATE, float('level', 4), bool('mixed', 1), text('words', 'x', 'y')];

  it("has the types of its template's other records, in the compiler's order", async () => {
    const opened = await open();
    await take(opened, { 'records/New.dbr': `tags,c;d,\nspeed,1,\nnote,a;b,\nSOULBOUND,1,\n${HEAD}Class,Axe,` });
    expect(await fieldsAt(opened, 'records/new.dbr')).toEqual([
      TEMPLATE,
      text('Class', 'Axe'),
      text('note', 'a;b'),
      bool('soulbound', 1),
      float('speed', 1),
      text('tags', 'c', 'd'),
    ]);
  });

  it('is refused where only another template has the key, or the records disagree', async () => {
    await expect(take(await open(), { 'records/new.dbr': source })).rejects.toThrow('those of level, mixed (axe.tpl).');
  });

  it('has the types of templates that come along, through includes that form a cycle', async () => {
    const opened = await open();
    await take(opened, { 'records/new.dbr': source, ...TEMPLATES });
    expect(await fieldsAt(opened, 'records/new.dbr')).toEqual(expected);
  });

  it('has the types of an open templates.arc', async () => {
    const opened = await open({ 'templates.arc': await archiveOf('arc-grim-dawn', TEMPLATES) });
    await take(opened, { 'records/new.dbr': source });
    expect(await fieldsAt(opened, 'records/new.dbr')).toEqual(expected);
  });
});

describe.skipIf(!CORPUS).each(['gd_shatteredlite', 'gd_league_s03', 'gd_mastergrim_early', 'gd_mastergrim_late'])(
  '%s',
  (name) => {
    const openReal = () => drop({ 'a.arz': corpusBytes(`arz/${name}.arz`) });

    it('is unchanged by importing what was extracted, also where the bytes differ', async () => {
      const opened = await openReal();
      const files: Record<string, Bytes> = {};
      for (const file of opened.catalog.files) files[opened.catalog.path(file)] = await extract(opened, file);
      expect(await take(opened, files)).toBe(0);
      const padded = Object.entries(files).map(([path, bytes]) => [path, concat([bytes, utf8('\n')])]);
      expect(await take(opened, Object.fromEntries(padded))).toBe(0);
    });

    it.skipIf(name.includes('mastergrim'))("gives what the game's compiler made of the authors' sources", async () => {
      const opened = await openReal();
      const records = expectedRecords(`arz/${name}.arz`);
      const sources = readdirSync(corpusPath('arz/text')).filter((file) => file.startsWith(name));
      expect(sources.length).toBeGreaterThan(1);
      for (const source of sources) {
        const [{ path, fields }] = records.filter((record) => `${name}.${baseName(record.path)}` === source);
        const bytes = corpusBytes(`arz/text/${source}`);
        expect(await take(opened, { [path]: bytes }), path).toBe(0);
        await take(opened, { [`${path}.new.dbr`]: bytes });
        expect(await fieldsAt(opened, `${path}.new.dbr`), path).toEqual(fields);
      }
    });
  },
);
