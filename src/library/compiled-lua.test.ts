import { expect, test } from 'vitest';
import { type Hit, open, type SearchOptions } from '../index';
import { compileLua } from '../testing/lua';
import { archiveOf, drop, readFile } from '../testing/workspace';
import { changeText } from './edit';

/** A Korean name, and a Western text that is not valid beside it. */
const SOURCE = 'price = 50\nicon = "\xc7\xde"\ntitle = "\xe9\xff"\n';
const ODD = 'repeat repeat f() until a g() until b';
const grfOf = (source: string) => archiveOf('grf-200', { 'a.lub': compileLua(source) });
const opened = async (source: string) => open(new Blob([await grfOf(source)]));
const latin1 = (bytes: Uint8Array) => Buffer.from(bytes).toString('latin1');

test('it is searched as source, and as bytes for hex', async () => {
  const stack = await opened(SOURCE);
  const hitsOf = async (options: SearchOptions) => {
    const hits: Hit[] = [];
    await stack.search(options, (found) => hits.push(...found));
    return hits;
  };
  expect(await hitsOf({ regex: 'price = \\d+' })).toMatchObject([{ line: 1, match: 'price = 50' }]);
  expect(await hitsOf({ text: '햇' })).toMatchObject([{ line: 2, before: 'icon = "' }]);
  expect(await hitsOf({ hex: '1B 4C 75 61' })).toMatchObject([{ offset: 0 }]);
});

test('it is compared as source, also with a source file', async () => {
  const later = await open(new Blob([await archiveOf('grf-200', { 'a.lub': 'a = 1\nb = 3\n' })]));
  const diff = await (await opened('a = 1 b = 2')).diff(later);
  const report = (await Array.fromAsync(diff.report('text'))).join('');
  expect(report.match(/\w = \d/g)).toEqual(['b = 2', 'b = 3']);
});

test('it converts to source with the bytes of its strings, and warns of disassembly', async () => {
  const convert = async (source: string) => (await opened(source)).files()[0].convert('lua');
  expect(latin1((await convert(SOURCE)).bytes)).toBe(SOURCE);
  expect((await convert(ODD)).warnings).toEqual([expect.stringContaining('disassembly')]);
});

test('an edit stores source under the same name, unless code would be lost', async () => {
  const edited = async (source: string, line: string) => {
    const { workspace, stack } = await drop({ 'a.grf': await grfOf(source) });
    await changeText(workspace, stack, 0, { encoding: 'euc-kr', hunks: [{ first: 0, count: 1, lines: [line] }] });
    return latin1(await readFile(stack.catalog, stack.catalog.find('a.lub') as number));
  };
  expect(await edited(SOURCE, 'price = 60')).toBe(SOURCE.replace('50', '60'));
  expect(await edited(SOURCE, 'price = 50')).toBe(latin1(compileLua(SOURCE)));
  await expect(edited(ODD, 'a = 1')).rejects.toThrow('would lose that code');
});
