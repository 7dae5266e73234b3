import { once } from 'node:events';
import { promisify } from 'node:util';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fromRandomAccessReader, RandomAccessReader } from 'yauzl';
import { type Bytes, concat } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { MiB } from '../../bytes/limits';
import { decodeText } from '../../codecs/text';
import { type Job, UNWATCHED } from '../../model/job';
import { sha256 } from '../../testing/corpus';
import { noise, prose } from '../../testing/random';
import { float, text, writeArz } from '../../testing/records';
import { archiveOf, drop } from '../../testing/workspace';
import { readZip } from '../../testing/zip';
import { exportFiles } from './export-files';
import { type ExportOptions, planExport } from './plan';
import { PathAllocator, safePath } from './safe-paths';
import { writeCentralHeader, writeEnd } from './zip-records';
import { zipTarget } from './zip-target';

async function exportZip(files: Record<string, Bytes>, options: ExportOptions = {}, job: Job = UNWATCHED) {
  const { catalog, workspace } = await drop(files);
  const chunks: Bytes[] = [];
  const target = zipTarget(workspace.pool, async (chunk) => void chunks.push(chunk));
  const result = await exportFiles(
    await planExport(catalog, [...catalog.files], 'anywhere', UNWATCHED, options),
    target,
    workspace.pool,
    job,
  );
  const members = await readZip(concat(chunks));
  return { ...result, members, chunks, text: (path: string) => decodeText(members.get(path) as Bytes, 'utf-8') };
}

describe('safe paths', () => {
  test.each([
    ['data/몬스터/a b.txt', 'data/몬스터/a b.txt'],
    ['../../etc/passwd', '__/__/etc/passwd'],
    ['/abs//./x', 'abs/x'],
    ['c:/windows/x', 'c_/windows/x'],
    ['a/CON.txt', 'a/_CON.txt'],
    ['a/console.txt', 'a/console.txt'],
    ['lpt1', '_lpt1'],
    ['dot./space /x', 'dot_/space_/x'],
    ['a?b*c\n', 'a_b_c_'],
    ['', '_'],
    ['folder/', 'folder'],
    [`${'가'.repeat(100)}.bmp`, `${'가'.repeat(75)}.bmp`],
  ])('%j becomes %j', (path, safe) => {
    expect(safePath(path)).toBe(safe);
  });

  test("a browser's folder refuses more", () => {
    expect(safePath('a\u00adb/Thumbs.db', 'browser-folder')).toBe('a_b/Thumbs.db_');
    expect(safePath('a\u00adb/Thumbs.db')).toBe('a\u00adb/Thumbs.db');
  });

  test('no path escapes, repeats, or is the folder of another', () => {
    const name = fc.constantFrom(
      'a',
      'A',
      'a (2)',
      '..',
      '.',
      '',
      'nul',
      'a.',
      'a_',
      'c:',
      'é',
      'e\u0301',
      'x'.repeat(300),
    );
    const paths = fc.array(
      fc.array(name, { maxLength: 3 }).map((names) => names.join('/')),
      { maxLength: 25 },
    );
    const check = fc.property(paths, (wanted) => {
      const allocator = new PathAllocator('anywhere');
      for (const path of wanted) allocator.claimFoldersOf(path);
      const given = wanted.map((path) => allocator.claim(path).normalize('NFC').toLowerCase());
      expect(new Set(given).size).toBe(wanted.length);
      for (const path of given) {
        expect(path).not.toMatch(/(^|\/)(\.{0,2}|nul)(\/|$)|:|[^/]{256}/);
        expect(given.filter((other) => other.startsWith(`${path}/`))).toEqual([]);
      }
    });
    fc.assert(check, { seed: 1, numRuns: 500 });
  });
});

describe('a ZIP export', () => {
  test('holds every file under its path, and no report when all is well', async () => {
    const files = { 'data/몬스터/orc.spr': noise(70_000), 'data/a.txt': prose(900_000), empty: new Uint8Array() };
    const { members, findings } = await exportZip({ 'a.grf': await archiveOf('grf-200', files) });
    expect([...members].map(([path, bytes]) => [path, sha256(bytes)]).sort()).toEqual(
      Object.entries(files)
        .map(([path, bytes]) => [path, sha256(bytes)])
        .sort(),
    );
    expect(findings).toEqual([]);
  });

  test('can spell Korean names the Western way', async () => {
    const { members } = await exportZip(
      { 'a.grf': await archiveOf('grf-200', { 'data/몬스터/a': 'x' }) },
      { spelling: 'western' },
    );
    expect([...members.keys()]).toEqual(['data/¸ó½ºÅÍ/a']);
  });

  test('has records as text', async () => {
    const records = [{ path: 'records/a.dbr', fields: [text('Class', 'Sword'), float('damage', 1.5, 2)] }];
    const { text: textOf } = await exportZip({ 'a.arz': await writeArz(records) });
    expect(textOf('records/a.dbr')).toBe('Class,Sword,\r\ndamage,1.500000;2.000000,\r\n');
  });

  test('loses nothing to a clash, and reports each new name', async () => {
    const files = { '/x.tex': '1', 'x.tex': '2', 's:/y.tex': '3', dir: '4', 'dir/z': '5', 'rummage-report.txt': '6' };
    const { members, text: textOf } = await exportZip({ 'a.arc': await archiveOf('arc-grim-dawn', files) });
    const expected = {
      'x (2).tex': '1',
      'x.tex': '2',
      's_/y.tex': '3',
      'dir (2)': '4',
      'dir/z': '5',
      'rummage-report (2).txt': '6',
    };
    for (const [path, content] of Object.entries(expected)) expect(textOf(path)).toBe(content);
    expect(members.size).toBe(7);
    expect(textOf('rummage-report.txt')).toContain('a.arc: /x.tex: renamed to x (2).tex');
  });

  test('goes on past a damaged entry, and names it', async () => {
    const archive = await archiveOf('grf-200', { 'bad.txt': prose(5000), 'good.txt': 'fine' });
    archive[200] ^= 0xff;
    const { members, written, text: textOf } = await exportZip({ 'a.grf': archive });
    expect([...members.keys()]).toEqual(['good.txt', 'bad.txt.incomplete', 'rummage-report.txt']);
    expect(written).toBe(1);
    expect(textOf('rummage-report.txt')).toMatch(/error: a\.grf: bad\.txt: the zlib stream/);
  });

  test('streams a huge entry, and leaves one out whose sum turns out wrong at its end', async () => {
    const huge = concat(Array.from({ length: 20 }, () => noise(MiB)));
    const archive = await archiveOf('arc-grim-dawn', { 'huge.bin': huge, 'last.txt': 'end' });
    const whole = await exportZip({ 'a.arc': archive });
    expect(sha256(whole.members.get('huge.bin') as Bytes)).toBe(sha256(huge));
    expect(Math.max(...whole.chunks.map(({ length }) => length))).toBeLessThanOrEqual(8 * MiB);

    archive[19 * MiB] ^= 1;
    const spoilt = await exportZip({ 'a.arc': archive });
    expect([...spoilt.members.keys()]).toEqual(['last.txt', 'rummage-report.txt']);
    expect(spoilt.text('rummage-report.txt')).toContain('Adler-32');
  });

  test('stops when cancelled', async () => {
    const abort = new AbortController();
    const archive = await archiveOf('grf-200', { a: prose(2 * MiB), b: prose(2 * MiB), c: prose(2 * MiB) });
    const job = { signal: abort.signal, progress: (done: number) => done > 0 && abort.abort() };
    await expect(exportZip({ 'a.grf': archive }, {}, job)).rejects.toThrow(/abort|cancel/i);
  });

  test('has a directory that another reader follows past 4 GiB and 65,535 members', async () => {
    const [count, start] = [70_000, 5 * 2 ** 30];
    const directory = new ByteBuilder();
    for (let i = 0; i < count; i++)
      writeCentralHeader(directory, { path: `${i}`, crc: i, size: 9, offset: i * 70_000 }, 0);
    writeEnd(directory, count, start, directory.length);
    const reader = Object.assign(new RandomAccessReader(), {
      read(buffer: Buffer, offset: number, length: number, position: number, done: () => void) {
        buffer.set(directory.finish().subarray(position - start, position - start + length), offset);
        queueMicrotask(done);
      },
    });
    const zip = await promisify(fromRandomAccessReader)(reader, start + directory.length, {});
    const offsets: number[] = [];
    await once(
      zip.on('entry', (entry) => offsets.push(entry.relativeOffsetOfLocalHeader)),
      'end',
    );
    expect(offsets).toEqual(Array.from({ length: count }, (_, i) => i * 70_000));
  });
});
