import { basename } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Bytes, utf8 } from '../../bytes/arrays';
import { decodeText } from '../../codecs/text';
import { Mark } from '../../model/entries';
import { UNWATCHED } from '../../model/job';
import { corpusArchives, corpusBytes, sha256 } from '../../testing/corpus';
import { int, text, writeArz } from '../../testing/records';
import { saveLike } from '../../testing/saving';
import { archiveOf, drop, readFile } from '../../testing/workspace';
import { runBatches } from '../bulk/run-batches';
import { decodeFile } from '../decode/decode';
import { Draft } from '../edits/draft';
import { saverOf } from '../edits/naming';
import { BLOB_HOST } from '../host';
import { recoverNames } from '../names/recover';
import type { Catalog } from '../stack/catalog';
import { editsOf, mergedStack, wholeArchive } from './contents';
import { packInto } from './pack';
import { prepareSave } from './save';

async function textsOf(catalog: Catalog) {
  const texts: Record<string, string> = {};
  for (const file of catalog.files) {
    if (!catalog.path(file).startsWith('('))
      texts[catalog.path(file)] = decodeText(await readFile(catalog, file), 'utf-8');
  }
  return texts;
}

describe.each([
  ['grf-200-des', 'grf', false],
  ['thor', 'thor', true],
  ['rgz', 'rgz', false],
  ['arc-grim-dawn', 'arc', false],
  ['mpq-v1-encrypted', 'mpq', false],
  ['mpq-v4', 'mpq', true],
])('random edits of %s', (writer, extension, holdsDeletions) => {
  const path = fc.constantFrom('a.txt', 'b.gat', 'dir/c.txt', 'dir/d.bin', 'dir/sub/e.txt');
  const content = fc.constantFrom('', 'x', 'some words '.repeat(900));
  const step = fc.oneof(
    fc.record({ kind: fc.constant('put'), path, content }),
    fc.record({ kind: fc.constant('rename'), path, to: path }),
    fc.record({ kind: fc.constant('remove'), path }),
    fc.record({ kind: fc.constantFrom('undo', 'redo') }),
  );
  const START = { 'a.txt': 'first '.repeat(1000), 'b.gat': 'second', 'dir/c.txt': 'third' };

  test('agree with a simple model, in the tree, saved whole, merged, and as a patch', async () => {
    const original = await archiveOf(writer, START);
    const check = fc.asyncProperty(fc.array(step, { maxLength: 10 }), async (steps) => {
      const { workspace, stack } = await drop({ [`a.${extension}`]: original });
      let states: Record<string, string>[] = [START];
      let now = 0;
      for (const step of steps) {
        const state = { ...states[now] };
        const draft = new Draft(workspace, stack);
        const file = step.path && draft.catalog.find(step.path);
        if (step.kind === 'undo' || step.kind === 'redo') {
          workspace.history[step.kind](stack);
          now = Math.max(0, Math.min(states.length - 1, now + (step.kind === 'undo' ? -1 : 1)));
          continue;
        }
        if (step.kind === 'put') {
          await draft.put(step.path, utf8(step.content));
          state[step.path] = step.content;
        } else if (file === undefined || step.to === step.path) continue;
        else if (step.kind === 'rename' && step.to in state) {
          await expect(draft.rename([{ file, path: step.to }])).rejects.toThrow('exists already');
          continue;
        } else {
          await (step.kind === 'rename' ? draft.rename([{ file, path: step.to }]) : draft.remove(file));
          if (step.kind === 'rename') state[step.to] = state[step.path];
          delete state[step.path];
        }
        draft.commit(step.kind);
        states = [...states.slice(0, ++now), state];
      }

      const [layer] = stack.layers;
      const reopened = async (files: Record<string, Bytes>) => textsOf((await drop(files)).catalog);
      expect(await textsOf(stack.catalog)).toEqual(states[now]);
      expect(await reopened({ [layer.name]: await saveLike(layer, wholeArchive(layer)) })).toEqual(states[now]);
      expect(await reopened({ [layer.name]: await saveLike(layer, mergedStack(stack.catalog)) })).toEqual(states[now]);
      if (!holdsDeletions) return;
      const patch = await saveLike(layer, editsOf(stack.catalog));
      expect(await reopened({ [layer.name]: original, [`patch.${extension}`]: patch })).toEqual(states[now]);
    });
    await fc.assert(check, { seed: 8, numRuns: 25 });
  });
});

test('an edited record that is edited back is no edit, and a mod holds only what changed', async () => {
  const fields = [text('Class', 'Sword'), int('level', 1)];
  const { workspace, stack } = await drop({
    'a.arz': await writeArz(['a.dbr', 'b.dbr'].map((path) => ({ path, fields }))),
  });
  const [layer] = stack.layers;
  const changed = [text('Class', 'Axe'), int('level', 2)];
  const setSecond = async (to: typeof fields, was: typeof fields) => {
    const draft = new Draft(workspace, stack);
    await draft.setRecord(1, to, was);
    draft.commit('Edit');
  };

  await setSecond(changed, fields);
  const { catalog } = await drop({ 'mod.arz': await saveLike(layer, editsOf(stack.catalog)) });
  expect([catalog.count, catalog.path(0)]).toEqual([1, 'b.dbr']);
  expect((await decodeFile(catalog, 0, BLOB_HOST, 'record')).shape.fields).toEqual(changed);
  await setSecond(fields, changed);
  expect(layer.edits.count).toBe(0);
});

test('a written file that does not read back is not called saved', async () => {
  const { workspace, stack } = await drop({ 'a.grf': await archiveOf('grf-200', { 'a.txt': 'old' }) });
  const draft = new Draft(workspace, stack);
  await draft.put('a.txt', utf8('new'));
  draft.commit('Replace');
  const choices = { name: 'b.grf', variety: 'grf-200', encrypt: false };
  const save = await prepareSave(wholeArchive(stack.layers[0]), choices, BLOB_HOST, UNWATCHED);
  const checkOf = async (files: Record<string, string>) =>
    save.check(new Blob([await archiveOf('grf-200', files)]), UNWATCHED);
  await expect(checkOf({ 'a.txt': 'neW' })).rejects.toThrow(/b\.grf was not saved.*a\.txt: it does not read back/);
  await expect(checkOf({ 'b.txt': 'new' })).rejects.toThrow(/a\.txt: it is missing/);
  await checkOf({ 'a.txt': 'new' });
});

test('packing leaves out, and names, a file whose name lost bytes, and litter', async () => {
  const { workspace, stack } = await drop({ 'a.mpq': await archiveOf('mpq-v1', {}) });
  const draft = new Draft(workspace, stack);
  const inputs = ['caf\uFFFD.txt', '.DS_Store', 'a.txt'].map((path) => ({ path, source: new Blob(['a']) }));
  expect(await packInto(draft, workspace, inputs, UNWATCHED)).toEqual([
    expect.stringMatching(/^caf.\.txt was left out/),
  ]);
  expect([draft.commit('Pack'), draft.notes]).toEqual([1, [expect.stringMatching(/1 file .* \.DS_Store$/)]]);
});

test('two new names that differ only by case are refused', async () => {
  const { workspace, stack } = await drop({ 'a.grf': await archiveOf('grf-200', { a: '' }) });
  const draft = new Draft(workspace, stack);
  await draft.put('data/x.txt', utf8('1'));
  await expect(draft.put('DATA/X.txt', utf8('2'))).rejects.toThrow('DATA/X.txt and data/x.txt would be the same name');
});

async function openReal(name: string, bytes: Bytes) {
  const opened = await drop({ [name]: bytes });
  expect(opened.failures).toEqual([]);
  await recoverNames(opened.workspace, opened.stack, UNWATCHED);
  return opened;
}

/** Each file's path, locale and content, or the kind of its failure. */
async function inventory({ stack: { catalog }, workspace: { pool } }: Awaited<ReturnType<typeof drop>>) {
  const { isGenerated } = await saverOf(catalog.layers[0]);
  const files = [...catalog.files].filter(
    (file) => !(catalog.marks(file) & Mark.decoy) && !isGenerated?.(catalog.path(file)),
  );
  const lines: string[] = [];
  await runBatches(catalog, files, pool, UNWATCHED, {
    run: ({ batch, files }) => pool.tasks.export.readBatch({ batch, paths: catalog.paths(files) }),
    take: (outcomes, group) =>
      outcomes.forEach((outcome, index) => {
        const file = group.files[index];
        const path = catalog.marks(file) & Mark.nameless ? '?' : catalog.path(file);
        lines.push(
          `${path} ${catalog.variant(file)} ${outcome.failure ? outcome.failure.kind : sha256(outcome.value)}`,
        );
      }),
  });
  return lines.sort();
}

test.each(['arz', 'grf', 'mpq'].flatMap(corpusArchives))(
  '%s survives an edit with all else unchanged',
  async (archive) => {
    const name = basename(archive);
    const opened = await openReal(name, corpusBytes(archive));
    const before = await inventory(opened);
    const [layer] = opened.stack.layers;
    const draft = new Draft(opened.workspace, opened.stack);
    await (layer.original.records
      ? draft.addRecord('added/by-test.dbr', [int('level', 7)])
      : draft.put('added/by-test.dbr', utf8('level,7,\r\n')));
    draft.commit('Add');

    const after = await inventory(await openReal(name, await saveLike(layer, wholeArchive(layer))));
    expect(after).toEqual([...before, `added/by-test.dbr  ${sha256(utf8('level,7,\r\n'))}`].sort());
  },
);
