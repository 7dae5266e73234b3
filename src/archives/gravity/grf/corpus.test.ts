import { describe, expect, test } from 'vitest';
import { byteStringAt } from '../../../bytes/byte-strings';
import { RummageError } from '../../../bytes/errors';
import { MiB } from '../../../bytes/limits';
import { memorySource } from '../../../bytes/source';
import { loadChecksums } from '../../../codecs/checksums';
import { Mark } from '../../../model/entries';
import { Bid, HEAD_SIZE } from '../../../model/format';
import { extensionOf } from '../../../model/paths';
import { openWith } from '../../../testing/archives';
import { CORPUS, corpusArchives, corpusBytes, readExpectedList, sha256 } from '../../../testing/corpus';
import { editable, grfExtractor } from '../../../testing/grf';
import { prose } from '../../../testing/random';
import { rgz } from '../rgz';
import { thor } from '../thor';
import { grf } from '.';

const FORMATS = [grf, thor, rgz];

type Line = ReturnType<typeof readExpectedList>[number];

const textOf = (lines: Line[]) =>
  lines
    .map(({ path, size, hash }) => `${path} ${size} ${hash}`)
    .sort()
    .join('\n');

async function listOf({ archive, read, paths }: Awaited<ReturnType<typeof openWith>>) {
  const hashes = new Map<string, string>();
  const found: Line[] = [];
  for (const [entry, name] of paths().entries()) {
    if (archive.entries.marks[entry] & Mark.deletion) continue;
    // Most entries of the largest patch share their data.
    const plan = JSON.stringify(archive.plan(entry));
    if (!hashes.has(plan)) {
      hashes.set(plan, await read(entry).then(sha256, (error) => (error instanceof RummageError ? '-' : error)));
    }
    found.push({ path: name, size: archive.entries.sizes[entry], hash: hashes.get(plan) as string });
  }
  return found;
}

describe.skipIf(!CORPUS)('real GRF, THOR and RGZ files', () => {
  test.each(corpusArchives('grf'))('%s matches its list', { timeout: 60_000 }, async (path) => {
    const bytes = corpusBytes(path);
    const candidate = { name: 'hidden', source: memorySource(bytes), head: bytes.subarray(0, HEAD_SIZE) };
    const bids = await Promise.all(FORMATS.map((format) => format.probe(candidate)));
    const bidders = FORMATS.filter((_, index) => bids[index] > Bid.none);
    expect(bidders).toEqual(FORMATS.filter(({ extensions }) => extensions.includes(extensionOf(path))));

    const opened = await openWith(bidders[0], bytes, path);
    const { archive } = opened;
    expect(textOf(await listOf(opened))).toBe(textOf(readExpectedList(`${path}.expected.tsv`)));
    expect(archive.warnings).toEqual([]);
    expect(archive.locks?.takesSecret ?? false).toBe(path.includes('locked'));
  });

  test.each(corpusArchives('grf').filter((path) => path.includes('locked')))('%s shows its locks', async (path) => {
    const format = path.endsWith('.thor') ? thor : grf;
    const { archive, read, paths } = await openWith(format, corpusBytes(path), path);
    await archive.locks?.find([...paths().keys()]);
    const marked = [...paths().entries()].filter(([entry]) => archive.entries.marks[entry] & Mark.locked);
    const unreadable = readExpectedList(`${path}.expected.tsv`).filter(({ hash }) => hash === '-');
    expect(marked.map(([, name]) => name).sort()).toEqual(unreadable.map(({ path }) => path).sort());
    for (const [entry] of marked) await expect(read(entry)).rejects.toMatchObject({ kind: 'locked' });
    await expect(openWith(format, corpusBytes(path), path, { password: 'not the key' })).rejects.toMatchObject({
      kind: 'locked',
    });
  });

  test.each(corpusArchives('grf'))('%s survives editing and saving', { timeout: 120_000 }, async (path) => {
    const [bytes, content] = [corpusBytes(path), prose(3000)];
    const isKept = (line: Line) => line.path !== 'data.integrity';
    const lines = readExpectedList(`${path}.expected.tsv`).filter(isKept);
    const [replaced, removed] = lines.length > 3 ? lines.splice(0, 2) : [];
    const written = ['data/몸/new.txt', ...(replaced ? [replaced.path] : [])];
    lines.push(...written.map((path) => ({ path, size: content.length, hash: sha256(content) })));
    const session = await editable({ [path]: bytes }, async (draft, find) => {
      await draft.put(written[0], content);
      if (replaced) await draft.replace(find(replaced.path), content);
      if (removed) await draft.remove(find(removed.path));
    });

    // The large ones would take a while in every variety.
    const own = path.endsWith('.thor') ? 'thor' : 'grf-200';
    for (const variety of bytes.length > MiB ? [own] : ['grf-200', 'grf-300', 'thor', 'rgz']) {
      // A THOR has no DES, and an RGZ no encryption at all, so there an entry must be unpacked.
      const unreadable = lines.filter(({ hash }) => hash === '-');
      if (unreadable.length > 0 && (variety === 'rgz' || (variety === 'thor' && path.includes('des')))) {
        const { message } = await session.save(variety).catch((error) => error);
        expect(
          unreadable.some((line) => message.includes(line.path)),
          message,
        ).toBe(true);
        continue;
      }
      const saved = await session.save(variety);
      expect(textOf((await listOf(saved)).filter(isKept)), variety).toBe(textOf(lines));
      if (variety !== 'grf-200') continue;
      const [read, paths] = [grfExtractor(saved.bytes), saved.paths()];
      for (const { path, hash } of lines.filter(({ hash, size }) => hash !== '-' && size > 0)) {
        const { names, sizes, storedSizes } = saved.archive.entries;
        const entry = paths.indexOf(path);
        // It never returns from an entry that is stored without saying so.
        if (storedSizes[entry] === sizes[entry]) continue;
        expect(sha256(await read(byteStringAt(names, entry))), path).toBe(hash);
      }
    }
  });

  test('a real 0x102 reads the same as 0x101, which differs only in its number', async () => {
    const opened = await openWith(grf, corpusBytes('grf/v102-small.grf').with(42, 0x01), 'x');
    expect(opened.archive.kind).toBe('GRF 0x101');
    expect(textOf(await listOf(opened))).toBe(textOf(readExpectedList('grf/v102-small.grf.expected.tsv')));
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
