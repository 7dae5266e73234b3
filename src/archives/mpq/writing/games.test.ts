import { describe, expect, test } from 'vitest';
import { type Bytes, utf8 } from '../../../bytes/arrays';
import { UNWATCHED } from '../../../model/job';
import { CORPUS, corpusBytes } from '../../../testing/corpus';
import { mpqOf, openMpq, readWithStormLib } from '../../../testing/mpq';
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
  mpqSaver.varietyOf((await openMpq(bytes, name)).archive, name);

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
    const { archive, entryOf } = await openMpq(bytes);
    expect(await archive.describeEntry(entryOf('two.txt'))).toContainEqual({ label: 'Packing', text: 'PKWARE' });
    expect(await readWithStormLib(bytes, ['two.txt'])).toEqual([prose(9000)]);
  },
);

test('version 1 holds as many files as the largest archive of World of Warcraft 1.12', async () => {
  const bytes = await mpqOf(Object.fromEntries(Array.from({ length: 42_045 }, (_, index) => [`f${index}`, ''])));
  const saved = await edited(bytes, { last: utf8('x') }, { variety: 'wow-classic' });
  expect(await readWithStormLib(saved.bytes, ['f0', 'f42044', 'last'])).toEqual([utf8(''), utf8(''), utf8('x')]);
});
