import { expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import { grfOf, lockedRow, packedRow } from '../../testing/grf';
import { int, text, writeArz } from '../../testing/records';
import { archiveOf, drop, pathsOf } from '../../testing/workspace';
import { Draft } from '../edits/draft';
import { FilePair } from './details';
import { listEdits, revertEdits } from './edits';
import { writeReport } from './report';

async function opened(files: Parameters<typeof drop>[0]) {
  const { workspace, stack } = await drop(files);
  return {
    workspace,
    stack,
    async edit(make: (draft: Draft, at: (path: string) => number) => Promise<unknown>) {
      const draft = new Draft(workspace, stack);
      await make(draft, (path) => draft.catalog.find(path) as number);
      draft.commit('Edit');
    },
    listed: () =>
      listEdits(stack).changes.map(({ kind, movedFrom, path }) => [kind, movedFrom, path].filter(Boolean).join(' ')),
    revert(...kinds: string[]) {
      const all = listEdits(stack);
      revertEdits(workspace, stack, { ...all, changes: all.changes.filter(({ kind }) => kinds.includes(kind)) });
    },
  };
}

const FILES = { 'a.txt': 'a', 'b.txt': 'b', 'c.txt': 'c', 'd.txt': 'd' };

test('each edit is one change, and is reverted alone or with others', async () => {
  const { stack, edit, listed, revert } = await opened({ 'x.arc': await archiveOf('arc-grim-dawn', FILES) });
  await edit(async (draft, at) => {
    await draft.put('a.txt', utf8('A'));
    await draft.remove(at('b.txt'));
    await draft.rename([{ file: at('c.txt'), path: 'e.txt' }]);
    await draft.put('f.txt', utf8('f'));
  });
  expect(listed()).toEqual(['changed a.txt', 'removed b.txt', 'moved c.txt e.txt', 'added f.txt']);
  expect(listEdits(stack).unchanged).toBe(1);
  revert('removed');
  expect(listed()).toEqual(['changed a.txt', 'moved c.txt e.txt', 'added f.txt']);
  revert('changed', 'moved', 'added');
  expect([listed(), pathsOf(stack.catalog).sort()]).toEqual([[], Object.keys(FILES)]);
});

test('a file does not come back to a path that another has taken', async () => {
  const { edit, listed, revert } = await opened({ 'x.arc': await archiveOf('arc-grim-dawn', FILES) });
  await edit((draft, at) => draft.remove(at('a.txt')));
  await edit((draft, at) => draft.rename([{ file: at('b.txt'), path: 'A.txt' }]));
  expect(() => revert('removed')).toThrow('another file has taken the path a.txt');
  revert('removed', 'moved');
  expect(listed()).toEqual([]);
});

test('an edited record shows its fields, with strings that only the edit has', async () => {
  const was = [int('level', 1), text('name', 'Old')];
  const { workspace, stack, edit } = await opened({ 'x.arz': await writeArz([{ path: 'a.dbr', fields: was }]) });
  await edit((draft, at) => draft.setRecord(at('a.dbr'), [was[0], text('name', 'New')], was));
  const { catalogs, changes } = listEdits(stack);
  expect(await new FilePair(catalogs, changes[0], workspace).fields()).toEqual([
    { key: 'name', before: was[1], after: text('name', 'New') },
  ]);
});

test('a report goes on past a replaced entry whose original cannot be read', async () => {
  const rows = [lockedRow(packedRow('a.txt', utf8('secret')), 'pw'), packedRow('b.txt', utf8('old'))];
  const { workspace, stack, edit } = await opened({ 'x.grf': grfOf(rows) });
  await edit(async (draft) => {
    for (const { name } of rows) await draft.put(name, utf8('new'));
  });
  let report = '';
  for await (const text of writeReport(listEdits(stack), 'json', workspace, UNWATCHED)) report += text;
  expect(JSON.parse(report)).toMatchObject([
    { path: 'a.txt', error: expect.stringContaining("a server's key") },
    { path: 'b.txt', lines: [{ text: 'old' }, { text: 'new' }] },
  ]);
});
