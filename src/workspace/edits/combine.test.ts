import { expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { byteStringAt } from '../../bytes/byte-strings';
import type { Field } from '../../model/records';
import { int, text, writeArz } from '../../testing/records';
import { archiveOf, drop, pathsOf, readFile } from '../../testing/workspace';
import { storedFields } from '../importing/record-edits';
import { combine } from './combine';
import { Draft } from './draft';

type Visit = Awaited<ReturnType<typeof drop>>;

async function visit(files: Parameters<typeof drop>[0], edit: (draft: Draft) => Promise<unknown>) {
  const opened = await drop(files);
  const draft = new Draft(opened.workspace, opened.stack);
  await edit(draft);
  draft.commit('Edit');
  return opened;
}

function carry(from: Visit, to: Visit) {
  const [{ edits, original, archive }] = from.stack.layers;
  const table = archive.records?.strings;
  const strings = table ? Array.from(table.starts, (_, id) => byteStringAt(table, id)) : [];
  const carried = Array.from(edits.byEntry, ([entry, edit]) => ({
    entry: entry < original.entries.count ? entry : undefined,
    edit,
  }));
  return combine({ label: 'Restore', edits: carried, strings }, to.stack.layers[0], to.workspace.history);
}

async function sword(fields: Field[]) {
  const was = [text('a', 'plain'), text('b', 'plain'), int('c', 1)];
  const files = { 'database.arz': await writeArz([{ path: 'records/sword.dbr', fields: was }]) };
  return visit(files, (draft) => draft.setRecord(0, fields, was));
}

test('edits to different fields of a record combine, each with its own new strings', async () => {
  const earlier = await sword([text('a', 'earlier'), text('b', 'plain')]);
  const later = await sword([text('a', 'plain'), text('b', 'later'), int('c', 1)]);
  expect(await carry(earlier, later)).toEqual({ count: 1, conflictCount: 0 });
  expect(await storedFields(later.workspace, later.stack.catalog, 0)).toEqual([
    text('a', 'earlier'),
    text('b', 'later'),
  ]);
});

test('a field that both sides set stays as it is', async () => {
  const later = await sword([text('a', 'later')]);
  expect(await carry(await sword([text('a', 'earlier')]), later)).toEqual({ count: 0, conflictCount: 1 });
  expect(await storedFields(later.workspace, later.stack.catalog, 0)).toEqual([text('a', 'later')]);
});

test('added files combine, but no name is given twice', async () => {
  const files = { 'data.grf': await archiveOf('grf-200', { 'a.txt': 'A' }) };
  const adding = (name: string) =>
    visit(files, async (draft) => {
      await draft.put(`${name}.txt`, utf8(name));
      await draft.put(name === 'later' ? 'both.txt' : 'BOTH.txt', utf8(name));
    });
  const later = await adding('later');
  expect(await carry(await adding('earlier'), later)).toEqual({ count: 1, conflictCount: 1 });
  const { catalog } = later.stack;
  expect(pathsOf(catalog)).toEqual(['a.txt', 'later.txt', 'both.txt', 'earlier.txt']);
  expect(await readFile(catalog, catalog.files[2])).toEqual(utf8('later'));
});
