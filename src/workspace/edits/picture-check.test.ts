import { expect, test } from 'vitest';
import { archiveOf, drop } from '../../testing/workspace';
import { Draft } from './draft';

const startingWith = (signature: string) =>
  Uint8Array.from(signature.padEnd(200, '\0'), (letter) => letter.charCodeAt(0));
const PNG = startingWith('\x89PNG\r\n\x1a\n');

async function draftOf(path: string, content: Uint8Array<ArrayBuffer>) {
  const { workspace, stack } = await drop({ 'a.grf': await archiveOf('grf-200', { [path]: content }) });
  return new Draft(workspace, stack);
}

test.each([
  ['a.tex', 'TEX\x02'],
  ['a.BLP', 'BLP1'],
  ['a.dds', 'DDS |'],
  ['a.bmp', 'BM'],
])('%s is replaced by its own format, and not by a PNG', async (path, signature) => {
  const draft = await draftOf(path, startingWith(signature));
  await expect(draft.replace(0, new Blob([PNG]))).rejects.toThrow(/was not replaced.*PNG/);
  await expect(draft.put(path, PNG)).rejects.toThrow(/was not replaced.*PNG/);
  await draft.replace(0, startingWith(signature));
  expect(draft.commit('Replace')).toBe(1);
});

test('a PNG that was shipped under another extension is replaced by a PNG', async () => {
  const draft = await draftOf('a.bmp', PNG);
  await draft.replace(0, PNG);
  expect(draft.commit('Replace')).toBe(1);
});
