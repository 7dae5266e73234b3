import { expect, test, vi } from 'vitest';
import { type Bytes, concat, utf8 } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import { archiveOf, drop } from '../../testing/workspace';
import type { Call } from '../../workspace/service';
import { removeFiles } from '../edit';
import * as diff from './diff';
import * as files from './files';
import * as saving from './saving';

const CALL: Call<unknown> = { ...UNWATCHED, emit: async () => {} };

async function withoutFile(path: string) {
  const { workspace, stack, catalog } = await drop({ 'a.grf': await archiveOf('grf-200', { a: 'A', b: 'B' }) });
  await removeFiles(workspace, stack, [catalog.find(path) as number]);
  return { workspace, stack: stack.id };
}

test('each workspace keeps its own comparison, and compares again only after a change', async () => {
  const [one, other] = [await withoutFile('a'), await withoutFile('b')];
  const run = async ({ stack, workspace }: typeof one) => (await diff.run({ editsOf: stack }, CALL, workspace)).id;
  const [first, second] = [await run(one), await run(other)];
  expect(diff.details({ comparison: first, change: 0 }, CALL, one.workspace).path).toBe('a');
  expect(diff.details({ comparison: second, change: 0 }, CALL, other.workspace).path).toBe('b');

  expect(await run(one)).toBe(first);
  diff.revert({ stack: one.stack, comparison: first, change: 0 }, CALL, one.workspace);
  expect(await run(one)).not.toBe(first);
});

test('a save belongs to the workspace that prepared it', async () => {
  const [{ workspace, stack }, other] = [await withoutFile('a'), await withoutFile('b')];
  const choices = { name: 'new.grf', variety: 'grf-200', encrypt: false };
  const { id } = await saving.prepare({ stack, scope: { merged: true }, ...choices }, CALL, workspace);
  expect(() => saving.write(id, CALL, other.workspace)).toThrow('this save has ended');
  await expect(saving.write(id, CALL, workspace)).resolves.toBeUndefined();
});

test('a download takes the bytes that were decoded for the viewers', async () => {
  const { workspace, stack, catalog } = await drop({ 'a.grf': await archiveOf('grf-200', { 'a.txt': 'Hello' }) });
  const address = { stack: stack.id, file: catalog.refOf(catalog.find('a.txt') as number) };
  await files.details(address, CALL, workspace);

  const open = vi.spyOn(workspace.host, 'open');
  const chunks: Bytes[] = [];
  const emit = async (chunk: Bytes) => void chunks.push(chunk);
  await files.stream({ ...address, partial: false }, { ...UNWATCHED, emit }, workspace);
  expect(concat(chunks)).toEqual(utf8('Hello'));
  expect(open).not.toHaveBeenCalled();
  open.mockRestore();
});
