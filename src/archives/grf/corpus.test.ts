import { describe, expect, test } from 'vitest';
import { RummageError } from '../../bytes/errors';
import { memorySource } from '../../bytes/source';
import { loadChecksums } from '../../codecs/checksums';
import { Mark } from '../../model/entries';
import { Bid, HEAD_SIZE } from '../../model/format';
import { extensionOf } from '../../model/paths';
import { openWith } from '../../testing/archives';
import { CORPUS, corpusArchives, corpusBytes, readExpectedList, sha256 } from '../../testing/corpus';
import { rgz } from '../rgz';
import { thor } from '../thor';
import { grf } from '.';

const FORMATS = [grf, thor, rgz];

describe.skipIf(!CORPUS)('real GRF, THOR and RGZ files', () => {
  test.each(corpusArchives('grf'))('%s matches its list', { timeout: 60_000 }, async (path) => {
    const bytes = corpusBytes(path);
    const candidate = { name: 'hidden', source: memorySource(bytes), head: bytes.subarray(0, HEAD_SIZE) };
    const bids = await Promise.all(FORMATS.map((format) => format.probe(candidate)));
    const bidders = FORMATS.filter((_, index) => bids[index] > Bid.none);
    expect(bidders).toEqual(FORMATS.filter(({ extensions }) => extensions.includes(extensionOf(path))));

    const { archive, read, paths } = await openWith(bidders[0], bytes, path);
    const hashes = new Map<string, string>();
    const found: string[] = [];
    for (const [entry, name] of paths().entries()) {
      if (archive.entries.marks[entry] & Mark.deletion) continue;
      // Most entries of the largest patch share their data.
      const plan = JSON.stringify(archive.plan(entry));
      if (!hashes.has(plan)) {
        hashes.set(plan, await read(entry).then(sha256, (error) => (error instanceof RummageError ? '-' : error)));
      }
      found.push(`${name} ${archive.entries.sizes[entry]} ${hashes.get(plan)}`);
    }
    const expected = readExpectedList(`${path}.expected.tsv`).map(({ path, size, hash }) => `${path} ${size} ${hash}`);
    expect(found.sort().join('\n')).toBe(expected.sort().join('\n'));
    expect(archive.warnings).toEqual([]);
    expect(archive.takesSecret ?? false).toBe(path.includes('locked'));
  });

  test.each(corpusArchives('grf').filter((path) => path.includes('locked')))('%s shows its locks', async (path) => {
    const format = path.endsWith('.thor') ? thor : grf;
    const { archive, read, paths } = await openWith(format, corpusBytes(path), path);
    await archive.findLocks?.([...paths().keys()]);
    const marked = [...paths().entries()].filter(([entry]) => archive.entries.marks[entry] & Mark.locked);
    const unreadable = readExpectedList(`${path}.expected.tsv`).filter(({ hash }) => hash === '-');
    expect(marked.map(([, name]) => name).sort()).toEqual(unreadable.map(({ path }) => path).sort());
    for (const [entry] of marked) await expect(read(entry)).rejects.toMatchObject({ kind: 'locked' });
    await expect(openWith(format, corpusBytes(path), path, { password: 'not the key' })).rejects.toMatchObject({
      kind: 'locked',
    });
  });

  test('the sums in a real data.integrity are those of the contents', async () => {
    const { archive, read, paths } = await openWith(thor, corpusBytes('grf/small.thor'), 'small.thor');
    const { hex } = await loadChecksums();
    for (const [entry, path] of paths().entries()) {
      const sums =
        path === 'data.integrity' ? [] : [{ algorithm: 'CRC-32', expected: hex('CRC-32', await read(entry)) }];
      expect(await archive.advisoryChecksums?.(entry)).toEqual(sums);
    }
  });
});
