import { describe, expect, test } from 'vitest';
import { RummageError } from '../../bytes/errors';
import { Mark } from '../../model/entries';
import { UNWATCHED } from '../../model/job';
import { CORPUS, corpusArchives, corpusBytes, readExpectedList, sha256 } from '../../testing/corpus';
import { openTestMpq, scanForNames } from '../../testing/mpq';
import { drop, readFile } from '../../testing/workspace';

async function expectList(archivePath: string, name: string) {
  const { archive, paths, read } = await openTestMpq(corpusBytes(archivePath), name);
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

  test('all 396 names of a map come back without its listfile', async () => {
    const bytes = corpusBytes('mpq/w3-bad-zlib-checksum.w3x');
    const listed = await openTestMpq(bytes);
    const { offset, length } = listed.archive.plan(listed.entryOf('(listfile)'));
    const opened = await openTestMpq(bytes.slice().fill(0xff, offset, offset + length));
    expect(opened.archive.names?.recovery.namelessCount).toBeGreaterThan(360);
    await scanForNames(opened);
    const folded = (paths: string[]) => paths.map((path) => path.toLowerCase());
    expect(folded(opened.paths())).toEqual(folded(listed.paths()));
    expect(opened.paths()).toHaveLength(396);
  });

  test('the patch chain gives the files that it was made from', async () => {
    const parts = ['update', 'base'].map((part) => `stormlib-patch-${part}.mpq`);
    const { catalog } = await drop(Object.fromEntries(parts.map((name) => [name, corpusBytes(`mpq/${name}`)])));
    const found = [];
    for (const file of [...catalog.files].filter((other) => !catalog.path(other).startsWith('('))) {
      const content = await readFile(catalog, file);
      found.push({ path: catalog.path(file), size: content.length, hash: sha256(content) });
    }
    expect(new Set(found)).toEqual(new Set(readExpectedList('mpq/stormlib-patch-chain.applied.tsv')));
  });

  test.each([
    ['w3-weak-signed.w3x', 'any name.w3x'],
    ['w3-strong-signed.w3m', '(4)Deadlock.w3m'],
    ['sc-lost-temple.scm', '(4)Lost Temple.scm'],
  ])('the signature of %s holds until a byte changes', async (file, name) => {
    const bytes = corpusBytes(`mpq/${file}`);
    const verdicts = async () =>
      (await (await openTestMpq(bytes, name)).archive.verify?.(UNWATCHED))?.map(({ severity }) => severity);
    expect(await verdicts()).toEqual(['note']);
    bytes[2000] ^= 1;
    expect(await verdicts()).toEqual(['warning']);
  });
});
