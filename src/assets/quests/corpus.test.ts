import { expect, test } from 'vitest';
import { arc } from '../../archives/crate/arc';
import { openWith } from '../../testing/archives';
import { contextOf, formatOf } from '../../testing/assets';
import { CORPUS, corpusBytes } from '../../testing/corpus';
import { corpusTable } from '../../testing/corpus-table';

async function bytesOf(file: string) {
  const [name, entry] = file.split(':');
  if (!entry) return corpusBytes(`arz/links/${file}`);
  const { paths, read } = await openWith(arc, corpusBytes(`arz/${name}`), name);
  return read(paths().indexOf(entry));
}

test.skipIf(!CORPUS)('real quests, conversations and particle effects name their files', async () => {
  const expected = Map.groupBy(corpusTable('arz/links/links.tsv'), ({ file }) => file);
  expect(expected.size).toBeGreaterThan(50);
  for (const [file, rows] of expected) {
    const bytes = await bytesOf(file);
    const references = await formatOf(bytes).references(bytes, contextOf());
    expect(
      references.map(({ path }) => path),
      file,
    ).toEqual(rows.map(({ path }) => path));
  }
});
