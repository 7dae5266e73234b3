import { describe, expect, it } from 'vitest';
import { tgaFile } from '../../samples/asset-files';
import { open } from '../index';
import { CORPUS, corpusBytes } from '../testing/corpus';
import { int, text, writeArz } from '../testing/records';
import { archiveOf } from '../testing/workspace';
import type { CheckResult } from './types/results';

const variable = (name: string, type: string, kind = 'variable', choices = '') =>
  `Variable\n{\nname = "${name}"\nclass = "${kind}"\ntype = "${type}"\ndefaultValue = "${choices}"\n}\n`;
const TEMPLATE = `Group\n{\nname = "All Groups"\n${[
  variable('itemNameTag', 'string'),
  variable('bitmap', 'file_tex'),
  variable('loot', 'file_dbr', 'array'),
  variable('level', 'int'),
  variable('speed', 'real'),
  variable('rarity', 'string', 'picklist', 'Common;Legendary;'),
].join('')}}\n`;

const record = (name: string, ...fields: ReturnType<typeof text>[]) => ({
  path: `records/${name}.dbr`,
  fields: [text('templateName', 'database/templates/item.tpl'), ...fields],
});
const openAll = (files: Record<string, Uint8Array<ArrayBuffer>>) =>
  open(Object.entries(files).map(([name, bytes]) => new File([bytes], name)));
const lines = ({ findings }: CheckResult) =>
  findings.map(
    ({ rule, subject, places }) =>
      `${rule} ${subject}: ${places.map(({ path, field }) => `${path} ${field ?? ''}`.trim()).join(', ')}`,
  );

const game = async () =>
  openAll({
    'database.arz': await writeArz([
      record('chest', text('loot', 'records/axe.dbr', 'records/cut.dbr'), text('itemNameTag', 'tagChest')),
      record('axe', text('rarity', 'Common;Legendary'), text('bitmap', 'items/old.tex')),
    ]),
    'mod.arz': await writeArz([
      record('a', text('bitmap', 'items/no.tex'), text('itemNameTag', 'myAxe'), int('level', 1, 2)),
      record(
        'b',
        text('bitmap', 'Items\\No.tex'),
        text('itemNameTag', 'TAGCHEST'),
        int('speed', 1),
        int('typo', 1),
        text('rarity', 'Legendery'),
      ),
    ]),
    'Items.arc': await archiveOf('arc-grim-dawn', {
      'icon.tex': tgaFile(2, 1, 1, 24, 0, [0, 0, 0]),
      'icon.tga': tgaFile(2, 1, 1, 24, 0, [0, 0, 0]),
      'gear/Thumbs.db': 'x',
    }),
    'Text_EN.arc': await archiveOf('arc-grim-dawn', { 'tags.txt': 'tagChest=Chest\n' }),
    'templates.arc': await archiveOf('arc-grim-dawn', { 'item.tpl': TEMPLATE }),
  });

it("gives one finding for each thing that is wrong in the mod, with its places, and leaves the game's own out", async () => {
  await using stack = await game();
  expect(lines(await stack.check())).toEqual([
    'missing-file items/no.tex: records/a.dbr bitmap, records/b.dbr bitmap',
    'missing-tag myAxe: records/a.dbr itemNameTag',
    'template level: records/a.dbr level',
    'template speed: records/b.dbr speed',
    'stray-file gear/Thumbs.db: gear/Thumbs.db',
    'template rarity: records/b.dbr rarity',
    'template typo: records/b.dbr typo',
    'wrong-content icon.tex: icon.tex',
  ]);
  expect(lines(await stack.check({ scope: 'all' }))).toContain('missing-file records/cut.dbr: records/chest.dbr loot');
});

describe('only what the edits broke', () => {
  it('is nothing without edits, and leaves out what an edited record had before', async () => {
    await using stack = await game();
    expect(lines(await stack.check({ scope: 'edits' }))).toEqual([]);
    const { fields } = record('a', text('bitmap', 'items/no.tex'), text('loot', 'records/new.dbr'));
    await stack.file('records/a.dbr')?.setFields(fields);
    await stack.file('records/a.dbr')?.rename('records/z.dbr');
    expect(lines(await stack.check({ scope: 'edits' }))).toEqual(['missing-file records/new.dbr: records/z.dbr loot']);
  });

  it('includes files that were not edited, where a tag of theirs is gone', async () => {
    await using stack = await game();
    await stack.write('tags.txt', 'tagOther=Other\n');
    expect(lines(await stack.check({ scope: 'edits' }))).toEqual([
      'missing-tag tagChest: records/chest.dbr itemNameTag, records/b.dbr itemNameTag',
    ]);
  });

  it('includes the users of a file that was removed', async () => {
    await using stack = await openAll({
      'a.arz': await writeArz([record('a', text('loot', 'records/b.dbr', 'records/c.dbr')), record('b')]),
    });
    await stack.file('records/b.dbr')?.remove();
    const result = await stack.check({ scope: 'edits' });
    expect(lines(result)).toEqual(['missing-file records/b.dbr: records/a.dbr loot']);
    expect(result.notes).toContainEqual(expect.stringContaining('tags were not checked'));
  });
});

it.skipIf(!CORPUS)('finds no wrong key or type in a real mod, as the templates were written for it', async () => {
  await using stack = await openAll({
    'league.arz': corpusBytes('arz/gd_league_s03.arz'),
    'templates.arc': corpusBytes('arz/templates/gd_templates.arc'),
  });
  const { findings, notes } = await stack.check();
  expect(
    findings.filter(({ rule, message }) => rule === 'template' && /no such field|stored as|several/.test(message)),
  ).toEqual([]);
  expect(notes).not.toContainEqual(expect.stringContaining('the values of'));
});
