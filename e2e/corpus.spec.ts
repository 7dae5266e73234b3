import { basename } from 'node:path';
import { Mark } from '../src/model/entries';
import { CORPUS, corpusArchives, corpusPath, readExpectedList, sha256 } from '../src/testing/corpus';
import { expectedRecords } from '../src/testing/records';
import { type App, expect, test } from './support/app';
import { type ReadEntry, readInWorker } from './support/read-in-worker';

// In Chromium, because its TextDecoder and DecompressionStream differ from Node's.

test.skip(!CORPUS, 'RUMMAGE_CORPUS does not name a folder of real files');

const isReadable = ({ hash }: { hash: string }) => hash !== '-';

/** The lines of a list that no entry meets, and the entries that no line asks for. A path of `?` is any path. */
function compareWithList(list: string, entries: ReadEntry[]) {
  const lines = readExpectedList(list);
  const keyOf = ({ path, size, hash }: { path: string; size: number; hash: string }) => `${path} ${size} ${hash}`;
  const owed = new Map<string, number>();
  for (const line of lines) owed.set(keyOf(line), (owed.get(keyOf(line)) ?? 0) + 1);
  const unlisted = entries.filter((entry) => {
    const key = [keyOf(entry), keyOf({ ...entry, path: '?' })].find((key) => owed.get(key));
    if (key) owed.set(key, (owed.get(key) as number) - 1);
    return !key;
  });
  return { missing: [...owed].filter(([, count]) => count > 0).map(([key]) => key), unlisted };
}

/** Beyond this, a call for each entry takes minutes. */
const MAX_SINGLE_READS = 10_000;

async function readByExport(app: App, archive: string): Promise<ReadEntry[]> {
  await app.open([corpusPath(archive)]);
  const members = [...(await app.exportAll())];
  await app.page.reload();
  return members.map(([path, bytes]) => ({ path, size: bytes.length, hash: sha256(bytes), marks: 0 }));
}

for (const folder of ['arz', 'grf', 'mpq']) {
  test(`every archive in ${folder}/ matches its list`, async ({ app }) => {
    test.slow();
    const archives = corpusArchives(folder);
    expect(archives.length).toBeGreaterThan(0);
    for (const archive of archives) {
      const isHuge = readExpectedList(`${archive}.expected.tsv`).length > MAX_SINGLE_READS;
      const entries = isHuge ? await readByExport(app, archive) : await readInWorker(app.page, [corpusPath(archive)]);
      const { missing, unlisted } = compareWithList(`${archive}.expected.tsv`, entries);
      expect.soft(missing, archive).toEqual([]);
      // The MPQ lists leave out decoys, and entries that cannot be read without their name.
      const isExcused = (entry: ReadEntry) =>
        entry.marks & Mark.decoy || (entry.marks & Mark.nameless && !isReadable(entry));
      expect
        .soft(
          unlisted.filter((entry) => !isExcused(entry)),
          archive,
        )
        .toEqual([]);
      expect
        .soft(
          entries.filter(({ failure }) => failure === 'internal'),
          archive,
        )
        .toEqual([]);
    }
  });
}

test('every record has the expected fields', async ({ app }) => {
  for (const archive of corpusArchives('arz').filter((name) => name.endsWith('.arz'))) {
    const entries = await readInWorker(app.page, [corpusPath(archive)], { records: true });
    const expected = expectedRecords(archive).map(({ path, fields }) => [
      path,
      sha256(Buffer.from(JSON.stringify(fields))),
    ]);
    expect(Object.fromEntries(entries.map(({ path, hash }) => [path, hash]))).toEqual(Object.fromEntries(expected));
  }
});

test('the patch chain exports as applied', async ({ app }) => {
  await app.open(['update', 'base'].map((part) => corpusPath(`mpq/stormlib-patch-${part}.mpq`)));
  const exported = [...(await app.exportAll())].filter(([path]) => !path.startsWith('('));
  expect(exported.map(([path, bytes]) => ({ path, size: bytes.length, hash: sha256(bytes) }))).toEqual(
    expect.arrayContaining(readExpectedList('mpq/stormlib-patch-chain.applied.tsv')),
  );
  expect(exported).toHaveLength(readExpectedList('mpq/stormlib-patch-chain.applied.tsv').length);
});

for (const archive of [
  'grf/v200-sprites.gpf',
  'grf/v200-locked-mixed.gpf',
  'mpq/wow-patch-nagrand.mpq',
  'arz/tq_text_en.arc',
]) {
  test(`${basename(archive)} is browsed, and exports what its list says`, async ({ app }) => {
    const lines = readExpectedList(`${archive}.expected.tsv`);
    await app.drop([corpusPath(archive)]);
    await expect(app.status).toContainText(`${lines.length} files`);
    const [first] = lines.filter(isReadable);
    await app.select(first.path);
    expect(sha256((await app.download()).bytes)).toBe(first.hash);

    const members = await app.exportAll();
    expect(members.delete('rummage-report.txt')).toBe(!lines.every(isReadable));
    expect([...members].map(([path, bytes]) => `${path} ${sha256(bytes)}`).sort()).toEqual(
      lines
        .filter(isReadable)
        .map(({ path, hash }) => `${path} ${hash}`)
        .sort(),
    );
  });
}

test('a map without a listfile gets its names back unasked', async ({ app }) => {
  await app.drop([corpusPath('mpq/w3-no-listfile.w3x')]);
  const paths = [...(await app.exportAll()).keys()];
  expect(paths).toHaveLength(19);
  expect(paths.filter((path) => /^File\d{8}/.test(path))).toEqual([]);
});
