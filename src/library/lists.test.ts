import { describe, expect, it } from 'vitest';
import { UNWATCHED } from '../model/job';
import { CORPUS, corpusBytes } from '../testing/corpus';
import { archiveOf, drop, pathsOf, readFile } from '../testing/workspace';
import { checkStack } from './check';
import { removeFiles } from './edit';
import { withNeeds } from './links';
import { addEntryLike, filesOfEntries, findEntries, listNamed } from './lists';

type Dropped = Awaited<ReturnType<typeof drop>>;

async function lookUp({ workspace, stack }: Dropped, list: string, filter: string) {
  const [entry] = await findEntries(workspace, stack, await listNamed(stack, list), filter);
  const [files] = await filesOfEntries(workspace, stack, [entry], UNWATCHED);
  return { ...entry, files, paths: files.map(({ path, file }) => `${path}${file === undefined ? '!' : ''}`) };
}
const addLike = async ({ workspace, stack }: Dropped, like: number, id: number, name: string, fileName: string) =>
  addEntryLike(workspace, stack, await listNamed(stack, 'items'), like, { id, name, fileName }, UNWATCHED);
const textAt = async ({ stack: { catalog } }: Dropped, path: string) =>
  new TextDecoder().decode(await readFile(catalog, catalog.find(path) ?? NaN));

const UI = 'data/texture/유저인터페이스';
const LUA = 'data/luafiles514/lua files/datainfo';
const ITEM_INFO = `tbl = {
  [5] = { identifiedDisplayName = "Old", identifiedResourceName = "old" },
  [5] = { identifiedDisplayName = "Cap", identifiedResourceName = "cap", unidentifiedResourceName = "hat", ClassNum = 1,
    identifiedDescriptionName = { "A \\"cap\\"", "" } },
  [6] = { identifiedDisplayName = "Knife", identifiedResourceName = "", ClassNum = 1 },
}`;
const client = async (more = {}) =>
  drop({
    'data.grf': await archiveOf('grf-200', {
      'System/itemInfo.lua': ITEM_INFO,
      [`${LUA}/accessoryid.lub`]: 'ACCESSORY_IDs = { ACCESSORY_CAP = 1, ACCESSORY_TOP = 7, ACCESSORY_TWIN = 7 }\r\n',
      [`${LUA}/accname.lub`]: 'AccNameTable = { [ACCESSORY_IDs.ACCESSORY_CAP] = "_cap" }',
      [`${UI}/item/cap.bmp`]: 'icon',
      'data/sprite/악세사리/남/남_cap.spr': 'worn',
      ...more,
    }),
  });

it("Check finds an item's missing pictures and sprites, ids used twice, and Lua that does not parse", async () => {
  const { workspace, stack } = await client({ 'data/cut.lua': 'a = {\n1,,' });
  const { findings } = await checkStack(workspace, stack, 'mod', UNWATCHED);
  expect(
    findings.filter(({ rule }) => rule !== 'wrong-content').map(({ rule, subject }) => `${rule} ${subject}`),
  ).toEqual([
    'invalid-content data/cut.lua',
    'missing-file data/sprite/아이템/cap.act',
    'missing-file data/sprite/아이템/cap.spr',
    'missing-file data/sprite/악세사리/남/남_cap.act',
    'missing-file data/sprite/악세사리/여/여_cap.act',
    'missing-file data/sprite/악세사리/여/여_cap.spr',
    `missing-file ${UI}/collection/cap.bmp`,
    'repeated-id id 5',
    'repeated-id id 7',
  ]);
});

it("Check tells that deleting an icon has broken an item, and leaves the item's older gaps out", async () => {
  const { workspace, stack, catalog } = await client();
  await removeFiles(workspace, stack, [catalog.find(`${UI}/item/cap.bmp`) ?? NaN]);
  expect((await checkStack(workspace, stack, 'edits', UNWATCHED)).findings).toMatchObject([
    { subject: `${UI}/item/cap.bmp`, places: [{ path: 'System/itemInfo.lua', field: '5 Cap' }] },
  ]);
});

describe('a new item like another', () => {
  it('gets its files, its entry and a view id of its own', async () => {
    const game = await client();
    await addLike(game, 5, 900, 'Red Cap', 'red');
    expect((await lookUp(game, 'items', 'red cap')).paths.filter((path) => !path.endsWith('!'))).toEqual([
      `${UI}/item/red.bmp`,
      'data/sprite/악세사리/남/남_red.spr',
    ]);
    expect(await textAt(game, 'System/itemInfo.lua')).toBe(
      `${ITEM_INFO}\ntbl[900] = { identifiedDisplayName = "Red Cap", identifiedResourceName = "red", unidentifiedResourceName = "hat", ClassNum = 8, identifiedDescriptionName = { "A \\"cap\\"", "" } }\n`,
    );
    expect(await textAt(game, `${LUA}/accessoryid.lub`)).toMatch(/}\r\nACCESSORY_IDs.ACCESSORY_ITEM_900 = 8\r\n$/);
  });

  it("is added to an older client's text tables", async () => {
    const game = await drop({
      'data.grf': await archiveOf('grf-200', {
        'data/idnum2itemresnametable.txt': '501#red#\r\n1501#club#',
        'data/idnum2itemdisplaynametable.txt': '501#Red_Potion#\r\n',
        'data/idnum2itemdesctable.txt': '501#\r\nHeals.\r\n#\r\n',
      }),
    });
    await addLike(game, 501, 900, 'Pink Potion', 'pink');
    expect(await lookUp(game, 'items', '900')).toMatchObject({ name: 'Pink Potion' });
    expect(await textAt(game, 'data/idnum2itemresnametable.txt')).toBe('501#red#\r\n1501#club#\r\n900#pink#\r\n');
    expect(await textAt(game, 'data/idnum2itemdesctable.txt')).toMatch(/900#\r\nHeals.\r\n#\r\n$/);
  });

  it('changes nothing where the id or the name of its files is taken', async () => {
    const game = await client();
    await expect(addLike(game, 5, 6, 'A', 'a')).rejects.toThrow('Knife has the id 6 already');
    await expect(addLike(game, 5, 9, 'A', 'CAP')).rejects.toThrow('exists already');
    expect(game.stack.catalog).toBe(game.catalog);
  });
});

describe.skipIf(!CORPUS)('a real client', () => {
  it('leads from items, monsters and skills to the files that links.tsv has', async () => {
    const game = await drop({ 'data.grf': corpusBytes('grf/lua/tables.grf') });
    const [, ...lines] = new TextDecoder().decode(corpusBytes('grf/lua/links.tsv')).trim().split(/\r?\n/);
    const rows = lines.map((line) => line.split('\t'));
    for (const [kind, id, name] of rows.filter(([, id], index) => rows.findIndex((row) => row[1] === id) === index)) {
      const entry = await lookUp(game, kind === 'npc' ? 'monsters' : `${kind}s`, id);
      const { files } = await withNeeds(
        game.workspace,
        game.stack,
        entry.files.map(({ file }) => file ?? NaN),
        UNWATCHED,
      );
      expect([entry.name.toLowerCase(), ...pathsOf(game.catalog, files).sort()]).toEqual([
        name.toLowerCase(),
        ...rows
          .filter((row) => row[1] === id)
          .map((row) => row[4])
          .sort(),
      ]);
    }
  });
});
