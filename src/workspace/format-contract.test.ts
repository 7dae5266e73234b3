import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ARCHIVE_FORMATS, probeArchive } from '../archives';
import { type Bytes, equalBytes } from '../bytes/arrays';
import { RummageError } from '../bytes/errors';
import { HEAD_SIZE } from '../model/format';
import { UNWATCHED } from '../model/job';
import { countingSource, openWith } from '../testing/archives';
import { noise, prose, seededRandom, withDamage } from '../testing/random';
import { bool, float, int, text } from '../testing/records';
import { drop, newWorkspace, pathsOf, readFile } from '../testing/workspace';
import { loadWriters, type TestWriter, UNSUMMED, writeWith } from '../testing/writers';
import { openFile } from './decode/content';
import { decodeFile } from './decode/decode';
import { BLOB_HOST } from './host';
import { openLayer } from './open/open-layer';
import { Catalog } from './stack/catalog';
import { verify } from './verify/verify';

// Every variety that users can save runs through all of this, written by its saver. So do those that are only read.

const FILES = [
  { path: 'data/empty.txt', bytes: new Uint8Array() },
  { path: 'data/one.bin', bytes: Uint8Array.of(7) },
  { path: 'data/deep/er/story.txt', bytes: prose(9000) },
  { path: 'data/noise.gat', bytes: noise(5000) },
  { path: 'top level.txt', bytes: prose(4096, 2) },
];

const RECORDS = [
  { path: 'records/items/sword.dbr', fields: [text('Class', 'Sword'), float('damage', 1.5, 0.1), int('level', -3)] },
  { path: 'records/items/plain.dbr', fields: [bool('hidden', 1), text('loot', 'a;b', 'records/items/sword.dbr')] },
  { path: 'records/long.dbr', fields: Array.from({ length: 200 }, (_, i) => int(`field${i}`, i, i * i)) },
];

const itemsFor = (writer: TestWriter) => (writer.holds === 'files' ? FILES : RECORDS);

function bulkyItems(writer: TestWriter) {
  const random = seededRandom(5);
  return Array.from({ length: 40 }, (_, index) => ({
    path: `data/${index}.dbr`,
    ...(writer.holds === 'files'
      ? { bytes: noise(100_000, index) }
      : { fields: [int('values', ...Array.from({ length: 25_000 }, () => random(2 ** 31)))] }),
  }));
}

/** Each path's content or error, or the error of the whole archive. Anything but a RummageError is a fault. */
async function readAll(bytes: Bytes, name: string) {
  const explained = (error: unknown) => {
    if (!(error instanceof RummageError) || error.kind === 'internal') throw error;
    return error;
  };
  const layer = await openLayer({ path: name, source: new Blob([bytes]) }, BLOB_HOST, { job: UNWATCHED }).catch(
    explained,
  );
  if (layer instanceof RummageError) return layer;
  const catalog = new Catalog([layer]);
  const contents = new Map<string, Bytes | RummageError>();
  for (const file of catalog.files) contents.set(catalog.path(file), await readFile(catalog, file).catch(explained));
  return contents;
}

async function isFaultedByVerify(bytes: Bytes, name: string) {
  const { stack, workspace } = await drop({ [name]: bytes });
  const { findings } = await verify(stack, workspace.pool, UNWATCHED);
  return findings.some(({ severity }) => severity !== 'note');
}

for (const format of ARCHIVE_FORMATS) {
  for (const writer of (await loadWriters()).filter((writer) => writer.format === format.id)) {
    const name = `sample.${writer.extension}`;
    const items = itemsFor(writer);
    const bytes = await writeWith(writer.id, items);

    describe(`${format.id}: ${writer.id}`, () => {
      test('lists what was written, and nothing but its own special files besides', async () => {
        const { catalog } = await drop({ [name]: bytes });
        const listed = pathsOf(catalog).filter((path) => !path.startsWith('('));
        expect(listed.sort()).toEqual(items.map(({ path }) => path).sort());
      });

      test('gives back each entry, whole and in parts', async () => {
        const { catalog } = await drop({ [name]: bytes });
        for (const item of items) {
          const file = catalog.find(item.path) as number;
          const whole = await readFile(catalog, file);
          if ('bytes' in item) expect(whole).toEqual(item.bytes);
          else expect((await decodeFile(catalog, file, BLOB_HOST, 'record')).shape.fields).toEqual(item.fields);
          const { content } = await openFile(catalog, file, BLOB_HOST);
          for (const [offset, length] of [
            [4090, 20],
            [3, 1],
            [whole.length - 1, 50],
            [whole.length, 4],
          ]) {
            if (offset >= 0)
              expect(await content.read(offset, length)).toEqual(whole.subarray(offset, offset + length));
          }
        }
      });

      test('passes Verify', async () => {
        const { stack, workspace } = await drop({ [name]: bytes }, newWorkspace());
        const { findings } = await verify(stack, workspace.pool, UNWATCHED);
        expect(findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
      });

      test.each(['download', 'wrong.arz', 'wrong.mpq', 'wrong.grf'])('is recognised when named %s', async (hidden) => {
        const candidate = { name: hidden, source: countingSource(bytes), head: bytes.subarray(0, HEAD_SIZE) };
        expect(await probeArchive(candidate)).toBe(format);
      });

      test('cut at any point, gives the right bytes or a clear error', async () => {
        const intact = (await readAll(bytes, name)) as Map<string, Bytes>;
        const step = Math.ceil(bytes.length / 60);
        const lengths = Array.from({ length: bytes.length }, (_, length) => length).filter(
          (length) => length < 50 || length % step === 0 || bytes.length - length < 40,
        );
        let refusals = 0;
        for (const length of lengths) {
          const contents = await readAll(bytes.subarray(0, length), name);
          if (contents instanceof RummageError) refusals++;
          else {
            for (const [path, content] of contents) {
              if (content instanceof RummageError || !intact.has(path)) continue;
              expect(equalBytes(content, intact.get(path) as Bytes), `${path} cut at ${length}`).toBe(true);
            }
          }
        }
        expect(refusals).toBeGreaterThan(0);
      });

      test('damaged at random, never fails without an explanation, nor passes Verify with wrong bytes', async () => {
        const written = [...((await readAll(bytes, name)) as Map<string, Bytes>).values()];
        // No sum covers a name, and a row that has lost its size is an empty file.
        const isWritten = (content: Bytes) => content.length === 0 || written.some((it) => equalBytes(it, content));
        let noticed = 0;
        for (let seed = 0; seed < 150; seed++) {
          // Directories lie at the ends, where evenly spread damage would seldom fall.
          const [start, end] = [
            [0, bytes.length],
            [0, 64],
            [Math.max(0, bytes.length - 400), bytes.length],
          ][seed % 3];
          const copy = bytes.slice();
          copy.set(withDamage(bytes.subarray(start, end), seed), start);
          const contents = await readAll(copy, name);
          if (contents instanceof RummageError || [...contents.values()].some((content) => content instanceof Error))
            noticed++;
          else if (!UNSUMMED.test(writer.id) && ![...contents.values()].every(isWritten))
            expect(await isFaultedByVerify(copy, name), `seed ${seed}`).toBe(true);
        }
        expect(noticed).toBeGreaterThan(0);
      });

      test('damaged inside one entry, gives the right bytes of the others, and notices that one', async () => {
        const intact = (await readAll(bytes, name)) as Map<string, Bytes>;
        const { archive, paths } = await openWith(format, bytes, name);
        const { path: hit } = items[2];
        const { offset, length } = archive.spilled
          ? { offset: 0, length: bytes.length }
          : archive.plan(paths().indexOf(hit));
        for (const share of [0.3, 0.5, 0.7]) {
          const at = offset + Math.floor(length * share);
          const copy = bytes.with(at, bytes[at] ^ 0x55);
          const contents = await readAll(copy, name);
          // An archive that is packed as a whole is refused as a whole.
          expect(contents instanceof RummageError).toBe(archive.spilled !== undefined);
          if (contents instanceof RummageError) continue;
          for (const [path, content] of intact) if (path !== hit) expect(contents.get(path), path).toEqual(content);
          if (!UNSUMMED.test(writer.id)) expect(await isFaultedByVerify(copy, name), `at ${at}`).toBe(true);
        }
      });

      test('is written the same at any time', async () => {
        vi.setSystemTime(Date.UTC(2001, 0, 1));
        onTestFinished(() => void vi.useRealTimers());
        expect(equalBytes(await writeWith(writer.id, items), bytes)).toBe(true);
      });

      test('reads under 1% of a large file to open it, unless it has to unpack all of it', async () => {
        const source = countingSource(await writeWith(writer.id, bulkyItems(writer)));
        const { archive } = await openWith(format, source, name);
        expect(archive.entries.count).toBeGreaterThanOrEqual(40);
        expect(source.bytesRead).toBeLessThan(source.size * (archive.spilled ? 1.1 : 0.01));
      });
    });
  }
}
