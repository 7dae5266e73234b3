import { expect, test } from 'vitest';
import { formatNamedBy, probeArchive } from '../archives';
import { memorySource } from '../bytes/source';
import { HEAD_SIZE } from '../model/format';
import { openWith } from '../testing/archives';
import { VALUE_CHECKS } from '../testing/asset-checks';
import { contextOf, formatOf } from '../testing/assets';
import { CORPUS, corpusArchives, corpusBytes, readExpectedList, sha256 } from '../testing/corpus';

/** Each content of an archive that no earlier archive had, under one of its paths. */
async function* newFilesOf(name: string, seen: Set<string>) {
  const expected = readExpectedList(`${name}.expected.tsv`);
  const hashes = new Map(expected.map(({ path, hash }) => [path, hash]));
  const bytes = corpusBytes(name);
  const format =
    (await probeArchive({ name, source: memorySource(bytes), head: bytes.subarray(0, HEAD_SIZE) })) ??
    formatNamedBy(name);
  const { archive, paths, read } = await openWith(format, bytes, name);
  if (archive.records) return;
  const all = paths();
  const siblings = Object.fromEntries(all.map((path, entry) => [path, () => read(entry)]));
  for (const [entry, path] of all.entries()) {
    if (seen.has(hashes.get(path))) continue;
    // Which entries can be read is the archive tests' concern.
    const content = await read(entry).catch(() => undefined);
    if (!content || seen.has(sha256(content))) continue;
    seen.add(sha256(content));
    yield { path, content, context: contextOf({ path, siblings, game: archive.game, settings: { magenta: 'shown' } }) };
  }
}

test.skipIf(!CORPUS)('every asset inside every real archive decodes, to what plainer means make of it', async () => {
  const seen = new Set<string>();
  const failures: string[] = [];
  const formats = new Set<string>();
  for (const name of ['arz', 'grf', 'mpq'].flatMap(corpusArchives)) {
    for await (const { path, content, context } of newFilesOf(name, seen)) {
      const format = formatOf(content, path);
      if (!format) continue;
      formats.add(format.id);
      for (const [kind, decode] of Object.entries(format.decoders)) {
        try {
          const decoded = await decode(content, context);
          await (VALUE_CHECKS[`${format.id} ${kind}`] ?? VALUE_CHECKS[kind])?.(decoded, Buffer.from(content));
        } catch (error) {
          failures.push(`${name}: ${path}: ${error.message}`);
        }
      }
    }
  }
  expect(failures).toEqual([]);
  expect([...formats]).toEqual(
    expect.arrayContaining(['act', 'blp', 'bmp', 'gat', 'pcx', 'spr', 'tbl', 'tex', 'hash-table', 'tab-table']),
  );
});
