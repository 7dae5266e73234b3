import { describe, expect, it } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import { CORPUS, corpusBytes } from '../../testing/corpus';
import { expectedRecords, int, text, writeArz } from '../../testing/records';
import { archiveOf, drop, pathsOf, readFile } from '../../testing/workspace';
import { Draft } from '../edits/draft';
import { filterFiles } from '../tree/filter';
import { labelRecords } from './labels';
import { StringResolver } from './meaning';
import { chooseLanguage } from './tags';

type Dropped = Awaited<ReturnType<typeof drop>>;

const arc = (files: Parameters<typeof archiveOf>[1]) => archiveOf('arc-grim-dawn', files);
const database = () =>
  writeArz([
    { path: 'records/axe.dbr', fields: [text('itemNameTag', 'tagAxe')] },
    { path: 'records/bat.dbr', fields: [text('Description', 'TAGBAT')] },
    { path: 'records/odd.dbr', fields: [int('description', 1), text('itemNameTag')] },
  ]);

async function labelsOf({ stack, workspace }: Dropped) {
  await labelRecords(stack, workspace.pool, UNWATCHED);
  const { catalog } = stack;
  return Object.fromEntries(
    [...(catalog.labels ?? [])].sort(([a], [b]) => a - b).map(([file, label]) => [catalog.path(file), label]),
  );
}

async function meaningOf({ stack, workspace }: Dropped, value: string) {
  const meaning = (await StringResolver.of(workspace, stack.id))?.meaningOf(value);
  return meaning?.kind === 'link' ? workspace.locate(meaning.file.layer).layer.path : meaning;
}

describe('names', () => {
  it('come from the last text that has the tag, in any case, and the filter finds them', async () => {
    const dropped = await drop({
      'a.arz': await database(),
      'Text_EN.arc': await arc({ 'a.txt': 'tagAxe=Old\ntagBat=^rCave{^n}Bat' }),
      'renamed.arc': await arc({ 'b.txt': '# tagBat=no\r\ntagaxe=Older\r\ntagAxe =Axe = Sharp\r\n' }),
    });
    expect(await labelsOf(dropped)).toEqual({ 'records/axe.dbr': 'Axe = Sharp', 'records/bat.dbr': 'Cave Bat' });
    expect(pathsOf(dropped.catalog, await filterFiles(dropped.catalog, 'cave b'))).toEqual(['records/bat.dbr']);
  });

  it('follow an edit of the record, of the text, and its undoing', async () => {
    const dropped = await drop({
      'a.arz': await database(),
      'Text_EN.arc': await arc({ 'a.txt': 'tagAxe=Axe\ntagBat=Bat' }),
    });
    const { workspace, stack } = dropped;
    const after = async (fill: (draft: Draft) => Promise<void>) => {
      await labelsOf(dropped);
      const draft = new Draft(workspace, stack);
      await fill(draft);
      draft.commit('Edit');
      return Object.values(await labelsOf(dropped));
    };
    const fileAt = (path: string) => stack.catalog.files.find((file) => stack.catalog.path(file).endsWith(path));
    expect(await after((draft) => draft.setRecord(fileAt('axe.dbr'), [text('itemNameTag', 'tagBat')], []))).toEqual([
      'Bat',
      'Bat',
    ]);
    expect(await after((draft) => draft.replace(fileAt('a.txt'), utf8('tagAxe=Axe\ntagBat=Owl')))).toEqual([
      'Owl',
      'Owl',
    ]);
    workspace.history.undo(stack);
    workspace.history.undo(stack);
    expect(Object.values(await labelsOf(dropped))).toEqual(['Axe', 'Bat']);
  });

  it('follow the language although the entries shadow each other, with English in the gaps', async () => {
    const dropped = await drop({
      'a.arz': await database(),
      'Text_EN.arc': await arc({ 'tags.txt': 'tagAxe=Axe\ntagBat=Bat' }),
      'Text_RU.arc': await arc({ 'tags.txt': new Uint8Array(Buffer.from('\uFEFFtagAxe=Топор', 'utf16le')) }),
      'Text_DE.arc': await arc({ 'tags.txt': '\uFEFFtagAxe=Beil\ntagBat=Höhlenflatterer ' }),
    });
    expect(Object.values(await labelsOf(dropped))).toEqual(['Axe', 'Bat']);
    chooseLanguage(dropped.stack, 'ru');
    expect(Object.values(await labelsOf(dropped))).toEqual(['Топор', 'Bat']);
    chooseLanguage(dropped.stack, 'de');
    expect(Object.values(await labelsOf(dropped))).toEqual(['Beil', 'Höhlenflatterer']);
    expect(await meaningOf(dropped, 'tagBat')).toEqual({ kind: 'text', spans: [{ text: 'Höhlenflatterer' }] });
  });

  it('survive a damaged tag file', async () => {
    const texts = await arc({ 'a.txt': 'tagAxe=Axe', 'b.txt': 'tagBat=Bat' });
    texts[Buffer.from(texts).indexOf('=Axe') + 1] ^= 1;
    expect(await labelsOf(await drop({ 'a.arz': await database(), 'Text_EN.arc': texts }))).toEqual({
      'records/bat.dbr': 'Bat',
    });
  });

  it('are not taken from a readme among textures', async () => {
    const items = await arc({ 'readme.txt': 'tagAxe=No', 'a.tex': '', 'b.tex': '' });
    expect(await labelsOf(await drop({ 'a.arz': await database(), 'Items.arc': items }))).toEqual({});
  });
});

describe('a resource', () => {
  const open = async (...paths: string[]) => {
    const icons = await arc({ 'gear/x.tex': utf8('x') });
    return drop({
      'database/database.arz': await database(),
      ...Object.fromEntries(paths.map((path) => [path, icons])),
    });
  };

  it.each([
    [['resources/Items.arc', 'resources/UI.arc'], 'resources/Items.arc'],
    [['resources/Items.arc', 'mods/m/resources/Items.arc'], 'mods/m/resources/Items.arc'],
    [['resources/Old stuff.arc'], 'resources/Old stuff.arc'],
    [['whatever.arc'], 'whatever.arc'],
    [['my_items (1).arc', 'UI.arc'], 'my_items (1).arc'],
  ])('among %j is found in %s', async (paths, expected) => {
    expect(await meaningOf(await open(...paths), 'Items\\Gear\\X.tex')).toBe(expected);
  });

  it('does not dangle in a mod that is open without the game', async () => {
    const dropped = await drop({ 'mod.arz': await database(), 'Items.arc': await arc({ 'x.tex': 'x' }) });
    expect(await meaningOf(dropped, 'items/y.tex')).toEqual({ kind: 'unopened', archive: 'database.arz' });
  });

  it('dangles only where its archive is open', async () => {
    const dropped = await open('resources/Items.arc');
    expect(await meaningOf(dropped, 'items/y.tex')).toEqual({ kind: 'dangling' });
    expect(await meaningOf(dropped, 'ui/y.tex')).toEqual({ kind: 'unopened', archive: 'ui.arc' });
  });
});

it.skipIf(!CORPUS).each([
  ['gd_league_s03.arz', 'gd_league_s03_text_en.arc'],
  ['gd_mastergrim_late.arz', 'gd_mastergrim_text_en.arc'],
])('names the records of %s as a plain lookup does', async (arz, modTexts) => {
  const names = [arz, 'gd_game_text_en.arc', modTexts];
  const tags = new Map<string, string>();
  for (const name of names.slice(1)) {
    const { catalog } = await drop({ [name]: corpusBytes(`arz/${name}`) });
    for (const file of catalog.files) {
      const lines = new TextDecoder().decode(await readFile(catalog, file));
      for (const [, tag, markup] of lines.matchAll(/^([^=#\r\n]+)=(.*)$/gm)) tags.set(tag.trim().toLowerCase(), markup);
    }
  }
  const expected = expectedRecords(`arz/${arz}`).flatMap(({ path, fields }) => {
    const first = (...keys: string[]) =>
      keys.flatMap((key) => fields.find((field) => field.key === key)?.values[0] ?? [])[0];
    const textOf = (...keys: string[]) => tags.get(`${first(...keys)}`.toLowerCase());
    const name = textOf('itemNameTag', 'skillDisplayName', 'lootRandomizerName', 'setName', 'description');
    const whole = [textOf('itemQualityTag'), textOf('itemStyleTag'), name].filter(Boolean).join(' ');
    return name ? [[path, whole.replace(/\{?\^[a-z-]\}?/gi, '').trim()]] : [];
  });
  expect(expected.length).toBeGreaterThan(100);
  const dropped = await drop(Object.fromEntries(names.map((name) => [name, corpusBytes(`arz/${name}`)])));
  expect(await labelsOf(dropped)).toEqual(Object.fromEntries(expected));
});
