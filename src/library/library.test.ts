import { decode as decodePng } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { type Hit, open, type Stack } from '../index';
import { bmpFile, dbcFile } from '../testing/asset-files';
import { noise } from '../testing/random';
import { int, text, writeArz } from '../testing/records';
import { archiveOf } from '../testing/workspace';
import { readZip } from '../testing/zip';

const grf = async (files: Parameters<typeof archiveOf>[1], name = 'data.grf') =>
  new File([await archiveOf('grf-200', files)], name);
const fileOf = (stack: Stack, path: string) => stack.file(path) ?? expect.unreachable(`${path} is missing`);
const textOf = async (stack: Stack, path: string) => new TextDecoder().decode(await fileOf(stack, path).bytes());
const pathsOf = (stack: Stack, glob?: string) => stack.files(glob).map(({ path }) => path);

const weapon = (name: string, level: number) => ({
  path: `records/${name}.dbr`,
  fields: [text('Class', 'Weapon'), int('level', level)],
});
const database = async () => new File([await writeArz([weapon('axe', 5), weapon('sword', 50)])], 'database.arz');

/** A red pixel and a blue one. */
const PICTURE = bmpFile(2, 1, 24, [0, 0, 255, 255, 0, 0, 0, 0]);
const PIXELS = [255, 0, 0, 255, 0, 0, 255, 255];

describe('reading', () => {
  test('later archives win, and files are found by glob and by path', async () => {
    await using stack = await open([
      await grf({ 'data/a.txt': 'old', 'data/b.bin': 'b' }),
      await grf({ 'data/a.txt': 'newer' }, 'patch.grf'),
    ]);
    expect(stack.archives).toEqual(['data.grf', 'patch.grf']);
    expect(pathsOf(stack).sort()).toEqual(['data/a.txt', 'data/b.bin']);
    expect(pathsOf(stack, '*.bin')).toEqual(['data/b.bin']);
    expect(stack.file('DATA\\A.TXT')).toMatchObject({ path: 'data/a.txt', size: 5, archive: 'patch.grf', marks: [] });
    expect(await textOf(stack, 'data/a.txt')).toBe('newer');
    expect(stack.file('nothing')).toBeUndefined();
  });

  test('a Blob without a name opens, and a large file streams', async () => {
    const content = noise(20_000_000);
    await using stack = await open(new Blob([await archiveOf('grf-200', { content })]));
    const chunks = await Array.fromAsync(fileOf(stack, 'content').stream());
    expect(Buffer.concat(chunks).equals(content)).toBe(true);
  });

  test('what cannot be opened is refused with the cause', async () => {
    await expect(open([])).rejects.toThrow('nothing to open');
    await expect(open('data.grf')).rejects.toThrow('a path works only in Node');
    await expect(open(new File(['hello'], 'a.grf'))).rejects.toThrow(/^a\.grf: /);
    for (const source of [new Uint8Array(9), new ArrayBuffer(9), undefined, [{}]])
      await expect(open(source as never)).rejects.toThrow('a source is a path, a File or a Blob');
  });

  test('a picture decodes and converts, and the caller owns what it gets', async () => {
    await using stack = await open(await grf({ 'a.bmp': PICTURE, 'a.txt': 'text' }));
    const file = fileOf(stack, 'a.bmp');
    expect(await file.shapes()).toContain('picture');
    (await file.decode('picture')).shape.frames[0][0].rgba.fill(9);
    expect([...(await file.decode('picture')).shape.frames[0][0].rgba]).toEqual(PIXELS);
    expect([...decodePng((await file.convert('png')).bytes).data]).toEqual(PIXELS);
    await expect(fileOf(stack, 'a.txt').decode('picture')).rejects.toThrow(/^a\.txt: /);
  });

  test('records and tables are queried', async () => {
    await using stack = await open(await database());
    const result = await stack.query('level:>10');
    expect([...result.rows()]).toEqual([{ path: 'records/sword.dbr', level: 50 }]);
    expect(JSON.parse([...result.text('jsonl')].join(''))).toEqual({ path: 'records/sword.dbr', level: 50 });
    await using tables = await open(await grf({ 'a.dbc': dbcFile([[7], [8]], '\0') }));
    const rows = [...(await tables.query('', { table: 'a.dbc' })).rows()];
    expect(rows.map((row) => Object.values(row).at(-1))).toEqual([7, 8]);
  });

  test('contents are searched', async () => {
    await using stack = await open(await grf({ 'a.txt': 'one\na Needle', 'b.txt': 'hay', 'c.bin': 'needle' }));
    const hits: Hit[] = [];
    const result = await stack.search({ text: 'needle', match: '*.txt' }, (found) => hits.push(...found));
    expect(result).toMatchObject({ searched: 2, hitCount: 1 });
    expect(hits).toMatchObject([{ path: 'a.txt', line: 2, offset: 6, match: 'Needle' }]);
  });

  test('a damaged file is found, and does not stop an export', async () => {
    const bytes = await archiveOf('grf-200', { 'a.bin': noise(500), 'b.txt': 'fine' });
    bytes[200] ^= 1;
    await using stack = await open(new Blob([bytes]));
    const findings = [{ severity: 'error', path: 'a.bin' }];
    expect(await stack.verify()).toMatchObject({ checked: 2, findings });
    await expect(fileOf(stack, 'a.bin').bytes()).rejects.toMatchObject({ kind: 'damaged' });

    const { readable, writable } = new TransformStream();
    const [result, zip] = await Promise.all([stack.export(writable), new Response(readable).bytes()]);
    expect(result).toMatchObject({ written: 1, findings: [...findings, { severity: 'note' }] });
    expect(new TextDecoder().decode((await readZip(zip)).get('b.txt'))).toBe('fine');
  });

  test('a job tells its progress, and can be cancelled', async () => {
    await using stack = await open(await grf({ a: 'abc' }));
    const steps: string[] = [];
    await stack.verify({ onProgress: (_done, _total, step) => steps.push(step) });
    expect(steps).toContain('Verifying');
    const signal = AbortSignal.abort();
    await expect(stack.verify({ signal })).rejects.toThrow(/cancel|abort/i);
    await expect(stack.saveAsFile('b.grf', { signal })).rejects.toThrow(/cancel|abort/i);
  });

  test('a closed stack says so, and may be closed again', async () => {
    const stack = await open(await grf({ a: 'a' }));
    const file = fileOf(stack, 'a');
    await stack[Symbol.asyncDispose]();
    await stack.close();
    expect(() => stack.files()).toThrow('closed');
    await expect(file.bytes()).rejects.toThrow('closed');
  });
});

describe('editing', () => {
  test('files are added, replaced, renamed and removed, all at once, and saved', async () => {
    await using stack = await open(await grf({ a: 'a', b: 'b', c: 'c' }));
    const [, b, c] = stack.files();
    await Promise.all([stack.write('a', 'A'), stack.write('0', Uint8Array.of(48)), b.rename('d'), c.remove()]);
    expect(b.path).toBe('d');
    await expect(c.bytes()).rejects.toThrow('c has been removed');
    await using saved = await open((await stack.saveAsFile('new.grf')).file);
    expect(pathsOf(saved).sort()).toEqual(['0', 'a', 'd']);
    expect(await Promise.all(['0', 'a', 'd'].map((path) => textOf(saved, path)))).toEqual(['0', 'A', 'b']);
  });

  test('a changed record is saved, and shows in a diff', async () => {
    await using stack = await open(await database());
    await fileOf(stack, 'records/axe.dbr').setFields(weapon('axe', 6).fields);
    await using saved = await open((await stack.saveAsFile('mod.arz')).file);
    expect((await fileOf(saved, 'records/axe.dbr').decode('record')).shape.fields).toEqual(weapon('axe', 6).fields);
    await using original = await open(await database());
    const diff = await original.diff(saved);
    expect(diff.changes).toMatchObject([{ kind: 'changed', path: 'records/axe.dbr' }]);
    expect((await Array.fromAsync(diff.report('text'))).join('')).toMatch(/level.*5.*6/);
  });

  test('a patch removes nothing that it does not name', async () => {
    await using base = await open(await grf({ a: 'a', b: 'b' }));
    await using patch = await open(await grf({ a: 'A' }));
    expect((await base.diff(patch)).changes.map(({ kind }) => kind)).toEqual(['changed', 'removed']);
    expect((await base.diff(patch, { patch: true })).changes).toMatchObject([{ kind: 'changed', path: 'a' }]);
  });
});

describe('two stacks in one process', () => {
  test('share neither edits, nor options, nor their end', async () => {
    const file = await grf({ 'data/몬스터.txt': 'same' });
    const [first, second] = await Promise.all([open(file), open(file, { names: 'western' })]);
    const [korean, western] = [first, second].map((stack) => pathsOf(stack)[0]);
    expect([korean, western]).toEqual(['data/몬스터.txt', 'data/¸ó½ºÅÍ.txt']);
    await first.write(korean, 'edited');
    expect((await fileOf(first, korean).decode('text')).shape.text).toBe('edited');
    await first.close();
    expect((await fileOf(second, western).decode('text')).shape.text).toBe('same');
  });

  test('compare and save at the same time', async () => {
    const stacks = await Promise.all(['zero', 'one', 'two'].map(async (line) => open(await grf({ 'a.txt': line }))));
    const [base, ...later] = stacks;
    const diffs = await Promise.all(later.map((stack) => base.diff(stack)));
    const reports = await Promise.all(diffs.map(async (diff) => (await Array.fromAsync(diff.report('text'))).join('')));
    expect(reports.map((report) => report.match(/one|two/g))).toEqual([['one'], ['two']]);
    const saved = await Promise.all(later.map(async (stack) => open((await stack.saveAsFile('a.grf')).file)));
    expect(await Promise.all(saved.map((stack) => textOf(stack, 'a.txt')))).toEqual(['one', 'two']);
  });
});
