import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { type Bytes, utf8, viewOf } from '../../../bytes/arrays';
import { GiB } from '../../../bytes/limits';
import { UNWATCHED } from '../../../model/job';
import { newEntry } from '../../../model/save-steps';
import { CORPUS, corpusBytes } from '../../../testing/corpus';
import { mpqOf, openTestMpq, readWithStormLib } from '../../../testing/mpq';
import { noise, prose } from '../../../testing/random';
import { writeChecked } from '../../../testing/saving';
import { drop } from '../../../testing/workspace';
import { Draft } from '../../../workspace/edits/draft';
import { BLOB_HOST } from '../../../workspace/host';
import { wholeArchive } from '../../../workspace/save/contents';
import { prepareSave } from '../../../workspace/save/save';
import { mpqSaver } from './saver';

type Files = Record<string, Bytes>;

const varietyOf = async (bytes: Bytes, name = 'x.mpq') =>
  mpqSaver.varietyOf((await openTestMpq(bytes, name)).archive, name);

/** Opens an archive, puts files into it and saves it. */
async function edited(original: Bytes, files: Files, { name = 'x.mpq', variety = '', encrypt = false } = {}) {
  const { workspace, stack } = await drop({ [name]: original });
  const draft = new Draft(workspace, stack);
  for (const [path, content] of Object.entries(files)) await draft.put(path, content);
  draft.commit('Edit');
  const choices = { name, variety: variety || (await varietyOf(original, name)), encrypt };
  const save = await prepareSave(wholeArchive(stack.layers[0]), choices, BLOB_HOST, UNWATCHED);
  return { bytes: await writeChecked(save), notes: save.notes };
}

describe.each(mpqSaver.varieties.map(({ id }) => id))('an archive saved for %s is recognised again', (variety) => {
  test.each<[string, Files, boolean]>([
    ['with text', { 'a.txt': prose(9000) }, false],
    ['encrypted', { 'a.txt': prose(9000) }, true],
    ['with nothing that packs', { a: noise(5000), 'b.mp3': prose(900) }, false],
    ['empty', {}, false],
  ])('%s', async (_, files, encrypt) => {
    const first = await edited(await mpqOf({}), files, { variety, encrypt });
    const second = await edited(first.bytes, { 'b.txt': prose(7000, 2) });
    expect([await varietyOf(first.bytes), await varietyOf(second.bytes)]).toEqual([variety, variety]);
  });
});

test
  .skipIf(!CORPUS)
  .each(['sc-patch_rt.mpq', 'sc-beta-patch_rt.mpq', 'd2-patch-modded.mpq', 'd2-patch-no-listfile.mpq'])(
  '%s gets no zlib, however often it is edited',
  async (name) => {
    let bytes = corpusBytes(`mpq/${name}`);
    for (const path of ['one.txt', 'two.txt']) ({ bytes } = await edited(bytes, { [path]: prose(9000) }));
    const { archive, entryOf } = await openTestMpq(bytes);
    expect(await archive.describeEntry(entryOf('two.txt'))).toContainEqual({ label: 'Packing', text: 'PKWARE' });
    expect(await readWithStormLib(bytes, ['two.txt'])).toEqual([prose(9000)]);
  },
);

test('version 1 holds as many files as the largest archive of World of Warcraft 1.12', async () => {
  const bytes = await mpqOf(Object.fromEntries(Array.from({ length: 42_045 }, (_, index) => [`f${index}`, ''])));
  const saved = await edited(bytes, { last: utf8('x') }, { variety: 'wow-classic' });
  expect(await readWithStormLib(saved.bytes, ['f0', 'f42044', 'last'])).toEqual([utf8(''), utf8(''), utf8('x')]);
});

describe('a Diablo save', () => {
  /** The members that the game compares before it trusts a save. */
  function expectSaveHeader(bytes: Bytes) {
    const words = [1, 2, 3, 4, 5, 6, 7].map((word) => viewOf(bytes).getUint32(word * 4, true));
    expect(words).toEqual([32, bytes.length, 3 << 16, 0x8068, 0x68, 2048, 2048]);
  }

  test.each([
    ['new.sv', 'game'],
    ['renamed.mpq', 'hero'],
  ])('%s has its tables at their fixed place', async (name, path) => {
    const { bytes } = await edited(await mpqOf({}), { [path]: prose(1288) }, { name, variety: 'diablo' });
    expectSaveHeader(bytes);
    expect(await readWithStormLib(bytes, [path])).toEqual([prose(1288)]);
  });

  test.skipIf(!CORPUS)('a real one keeps them there', async () => {
    const original = corpusBytes('mpq/diablo-save.sv');
    const { bytes } = await edited(original, { perml01: prose(5000) });
    for (const save of [original, bytes]) expectSaveHeader(save);
    expect(await readWithStormLib(bytes, ['hero', 'game'])).toEqual(await readWithStormLib(original, ['hero', 'game']));
  });
});

describe('a Warcraft III map', () => {
  const packed = async (files: Files, name = 'new.w3x') =>
    (await edited(await mpqOf({}), files, { name, variety: 'warcraft3' })).bytes;

  test
    .skipIf(!CORPUS)
    .each([
      'w3-plain.w3x',
      'w3-weak-signed.w3x',
      'w3-bad-zlib-checksum.w3x',
      'w3-imploded-16m-sectors.w3x',
      'w3-protected-long-listfile.w3x',
    ])('packed from the files of %s gets the header that the editor gave it', async (name) => {
    const original = corpusBytes(`mpq/${name}`);
    const { readPath } = await openTestMpq(original, name);
    const files = { 'war3map.w3i': await readPath('war3map.w3i'), 'war3map.wts': await readPath('war3map.wts') };
    const bytes = await packed(files, 'any.mpq');
    expect(bytes.subarray(0, 512)).toEqual(original.subarray(0, 512));
    expect(await readWithStormLib(bytes, ['war3map.w3i'])).toEqual([files['war3map.w3i']]);
  });

  test.skipIf(!CORPUS).each([
    ['w3-beta-pkware.w3m', 'Lost Temple', 4],
    ['newer/w3-reforged-repacked.w3x', 'La Rosa Náutica', 4],
    ['newer/w3-reforged.w3x', 'Northshire LV', 8],
  ])('packed from the files of %s is listed as %s', async (name, title, players) => {
    const { readPath } = await openTestMpq(corpusBytes(`mpq/${name}`), name);
    const bytes = await packed({
      'war3map.w3i': await readPath('war3map.w3i'),
      'war3map.wts': await readPath('war3map.wts'),
    });
    const end = bytes.indexOf(0, 8);
    expect([bytes.subarray(8, end), bytes[end + 5]]).toEqual([utf8(title), players]);
  });

  test.each<Files>([{ 'war3map.j': prose(99) }, { 'war3map.w3i': utf8('cut') }])(
    'without readable facts is named after its file',
    async (files) => {
      const bytes = await packed(files);
      expect([bytes.subarray(0, 12), bytes.subarray(512, 515)]).toEqual([utf8('HM3W\0\0\0\0new\0'), utf8('MPQ')]);
    },
  );

  test('that came without a header stays so', async () => {
    const { bytes } = await edited(await mpqOf({ 'war3map.w3i': 'info' }), { a: prose(9) }, { name: 'x.w3x' });
    expect(bytes.subarray(0, 3)).toEqual(utf8('MPQ'));
  });

  test('of 2 GiB is refused before writing, unlike other archives', async () => {
    const music = ['a.mp3', 'b.mp3'].map((path) => ({ ...newEntry(path, utf8('')), size: 1.1 * GiB }));
    const prepare = async (name: string) => {
      const base = await drop({ [name]: await mpqOf({}) }).then(({ stack }) => stack.layers[0].original);
      const sourceArchive = { format: 'mpq', archive: base, source: { size: 0, read: async () => utf8('') } };
      return mpqSaver.prepare({ variety: 'warcraft3', base: sourceArchive, entries: music, encrypt: false }, UNWATCHED);
    };
    await expect(prepare('big.w3n')).rejects.toThrow('campaign that Warcraft III loads');
    expect((await prepare('big.mpq')).notes).toEqual([]);
  });
});

test('a changed table of Diablo II is named, unless its .bin changes too', async () => {
  const [text, compiled] = ['txt', 'bin'].map((extension) => `data/global/excel/Armor.${extension}`);
  const original = await mpqOf({ [text]: 'old', [compiled]: 'old', 'data/global/excel/Misc.txt': 'old' });
  const notesAfter = async (files: Files) => (await edited(original, files)).notes;
  expect(await notesAfter({ [text]: prose(9) })).toEqual([
    expect.stringContaining(`${text} changed, but Diablo II reads the .bin`),
  ]);
  expect(await notesAfter({ [text]: prose(9), [compiled]: prose(9) })).toEqual([]);
});

test('the same files give the same bytes on another day', async () => {
  const build = async () => (await edited(await mpqOf({}), { a: prose(99) }, { variety: 'wow' })).bytes;
  const first = await build();
  vi.setSystemTime(Date.now() + 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await build()).toEqual(first);
});
