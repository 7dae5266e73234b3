import { describe, expect, test } from 'vitest';
import { type Bytes, concat, utf8 } from '../../../bytes/arrays';
import { writeToMemory } from '../../../bytes/target';
import { UNWATCHED } from '../../../model/job';
import { openWith } from '../../../testing/archives';
import { CORPUS, corpusArchives, corpusBytes, sha256 } from '../../../testing/corpus';
import { strictDecode } from '../../../testing/lz4';
import { noise, prose } from '../../../testing/random';
import { float, int, text, writeArz } from '../../../testing/records';
import { archiveOf, drop, readFile } from '../../../testing/workspace';
import { Draft } from '../../../workspace/edits/draft';
import { BLOB_HOST } from '../../../workspace/host';
import { storedFields } from '../../../workspace/importing/record-edits';
import { loadKind } from '../../../workspace/open/varieties';
import { mergedStack, type SaveContents, wholeArchive } from '../../../workspace/save/contents';
import { orderFor } from '../../../workspace/save/order';
import { arc } from '../arc';
import { arz } from '.';
import { arzEntries } from './entry';

async function save(contents: SaveContents, variety: string, adjust = (order) => order) {
  const kind = await loadKind(variety);
  const prepared = await kind.saver.prepare(adjust(orderFor(contents, kind, false, BLOB_HOST).order), UNWATCHED);
  return writeToMemory((target) => prepared.write(target, UNWATCHED));
}

async function recordsOf(bytes: Bytes) {
  const { workspace, catalog } = await drop({ 'a.arz': bytes });
  const read = async (file: number) => ({
    path: catalog.path(file),
    fields: await storedFields(workspace, catalog, file),
  });
  return Promise.all(Array.from(catalog.files, read));
}

const record = (name: string, level: number) => ({
  path: `records/${name}.dbr`,
  fields: [text('Class', `Kind${name}`), int('level', level), float('ranks', ...Array(40).fill(level))],
});
const RECORDS = [record('a', 1), record('b', 2), record('c', 3)];

describe('ARZ', () => {
  test('unedited, it keeps even what other tools left in it', async () => {
    const bytes = concat([(await writeArz(RECORDS)).subarray(0, -16), utf8('junk')]);
    const { stack } = await drop({ 'a.arz': bytes });
    expect(await save(wholeArchive(stack.layers[0]), 'arz-grim-dawn')).toEqual(bytes);
  });

  test.each(['grim-dawn', 'titan-quest'])('edited and saved for %s, it gains only the strings in use', async (game) => {
    const { workspace, stack } = await drop({ 'a.arz': await writeArz(RECORDS) });
    const changed = { ...RECORDS[1], fields: [text('Class', 'Épée'), float('ranks', ...Array(50).fill(2))] };
    for (const fields of [[text('Class', 'forgotten')], changed.fields]) {
      const draft = new Draft(workspace, stack);
      await draft.setRecord(1, fields, []);
      draft.commit('edit');
    }
    const draft = new Draft(workspace, stack);
    await draft.remove(0);
    await draft.addRecord('records/d.dbr', record('d', 4).fields);
    draft.commit('edit');

    const saved = await save(wholeArchive(stack.layers[0]), `arz-${game}`);
    const { archive, read } = await openWith(arz, saved, 'a.arz');
    expect(await recordsOf(saved)).toEqual([changed, RECORDS[2], record('d', 4)]);
    expect([archive.game, archive.records.classNames]).toEqual([game, ['Épée', 'Kindc', 'Kindd']]);
    expect(await archive.verify(UNWATCHED)).toEqual([]);
    expect(Buffer.from(saved).includes('forgotten')).toBe(false);
    const { offset, length } = archive.plan(0);
    if (game === 'grim-dawn') expect(strictDecode(saved.subarray(offset, offset + length))).toEqual(await read(0));
  });

  test('a merged stack gets one string table', async () => {
    const mod = [record('z', 9), record('b', 8)];
    const { catalog } = await drop({ 'database.arz': await writeArz(RECORDS), 'mod.arz': await writeArz(mod) });
    expect(await recordsOf(await save(mergedStack(catalog), 'arz-grim-dawn'))).toEqual([
      RECORDS[0],
      RECORDS[2],
      ...mod,
    ]);
  });

  const real = corpusArchives('arz').filter((name) => name.endsWith('.arz'));
  test.skipIf(!CORPUS).each(real)('%s, rebuilt record by record, is the same file', async (name) => {
    const { stack, catalog } = await drop({ 'a.arz': corpusBytes(name) });
    // A rename to the same name keeps the saver from copying the file whole.
    const asRenamed = (order) => {
      Object.defineProperty(order.entries[0], 'from', { value: { ...order.entries[0].from, isRenamed: true } });
      return order;
    };
    expect(sha256(await save(wholeArchive(stack.layers[0]), 'arz-grim-dawn', asRenamed))).toBe(
      sha256(corpusBytes(name)),
    );

    const texts = async (bytes: Bytes) => {
      const { archive, read } = await openWith(arz, bytes, name);
      return Promise.all(
        Array.from(catalog.files, async (entry) =>
          sha256(arzEntries.records?.toFile(await read(entry), archive.shared)),
        ),
      );
    };
    expect(await texts(await save(mergedStack(catalog), 'arz-grim-dawn'))).toEqual(await texts(corpusBytes(name)));
  });
});

describe('ARC', () => {
  test.each(['grim-dawn', 'titan-quest'])('edited and saved for %s, it holds the same content', async (game) => {
    const files = { 'a.txt': prose(600_000), 'b.txt': utf8('b'), empty: new Uint8Array(0), 'c.bin': noise(300) };
    const { workspace, stack } = await drop({ 'a.arc': await archiveOf('arc-grim-dawn', files) });
    const draft = new Draft(workspace, stack);
    await draft.remove(1);
    await draft.put('é/new.txt', prose(9_000_000, 2));
    draft.commit('edit');
    const { archive, paths, read } = await openWith(
      arc,
      await save(wholeArchive(stack.layers[0]), `arc-${game}`),
      'a.arc',
    );
    expect([archive.game, paths()]).toEqual([game, ['a.txt', 'empty', 'c.bin', 'é/new.txt']]);
    for (const [entry, file] of stack.catalog.files.entries()) {
      expect(sha256(await read(entry))).toBe(sha256(await readFile(stack.catalog, file)));
    }
  });

  test('an entry whose data is not in the file is refused by name', async () => {
    const bytes = await archiveOf('arc-grim-dawn', { 'a.txt': 'a' });
    bytes.fill(0x7f, 2049, 2053);
    const { stack } = await drop({ 'a.arc': bytes });
    await expect(save(wholeArchive(stack.layers[0]), 'arc-grim-dawn')).rejects.toThrow(/^a\.txt: its data should span/);
  });
});
