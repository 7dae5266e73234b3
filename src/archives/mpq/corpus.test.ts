import { describe, expect, test } from 'vitest';
import { RummageError } from '../../bytes/errors';
import { Mark } from '../../model/entries';
import { openWith } from '../../testing/archives';
import { CORPUS, corpusArchives, corpusBytes, readExpectedList, sha256 } from '../../testing/corpus';
import { mpq } from '.';

async function expectList(archivePath: string, name: string) {
  const { archive, paths, read } = await openWith(mpq, corpusBytes(archivePath), name);
  const owed = readExpectedList(`${archivePath}.expected.tsv`).map(({ path, size, hash }) => `${path} ${size} ${hash}`);
  const unlisted = [];
  for (const [entry, path] of paths().entries()) {
    const marks = archive.entries.marks[entry];
    const content = await read(entry, true).catch((error) =>
      error instanceof RummageError ? error : Promise.reject(error),
    );
    const rest = content instanceof Error ? content.message : `${archive.entries.sizes[entry]} ${sha256(content)}`;
    const line = [path, '?'].map((start) => owed.indexOf(`${start} ${rest}`)).find((index) => index >= 0);
    const needsName = content instanceof RummageError && content.kind === 'locked';
    if (line !== undefined && !(marks & Mark.decoy)) owed.splice(line, 1);
    else if (!(marks & Mark.decoy) && !needsName) unlisted.push(`${path} ${rest}`);
  }
  expect({ owed, unlisted }).toEqual({ owed: [], unlisted: [] });
}

describe.skipIf(!CORPUS)('real files', () => {
  test.each(corpusArchives('mpq'))('%s matches its list, also when renamed', async (path) => {
    await expectList(path, path.slice('mpq/'.length));
    if (!path.endsWith('.mpq')) await expectList(path, 'renamed.mpq');
  });
});
