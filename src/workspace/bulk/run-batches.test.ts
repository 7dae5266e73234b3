import { expect, test } from 'vitest';
import { MiB } from '../../bytes/limits';
import { UNWATCHED } from '../../model/job';
import { noise } from '../../testing/random';
import { archiveOf, drop, newWorkspace } from '../../testing/workspace';
import { runBatches } from './run-batches';

test('files are read layer by layer in the order they lie on disk, however they are asked for', async () => {
  const content = noise(MiB);
  const namesIn = (folder: string) => Array.from({ length: 12 }, (_, index) => `${folder}/${(index * 5) % 12}.bin`);
  const grf = (folder: string) =>
    archiveOf('grf-200', Object.fromEntries(namesIn(folder).map((name) => [name, content])));
  const { catalog } = await drop({ 'a.grf': await grf('z'), 'b.grf': await grf('y') });
  const read: string[] = [];
  await runBatches(catalog, [...catalog.files].reverse(), newWorkspace().pool, UNWATCHED, {
    run: async ({ files }) => catalog.paths(files),
    take: (paths) => void read.push(...paths),
  });
  expect(read).toEqual([...namesIn('z'), ...namesIn('y')]);
});
