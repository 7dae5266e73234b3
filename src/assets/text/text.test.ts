import { expect, test } from 'vitest';
import { concat } from '../../bytes/arrays';
import { loadEncoder } from '../../codecs/text';
import { compiledLuaFile } from '../../testing/asset-files';
import { decodeAs } from '../../testing/assets';
import { prose } from '../../testing/random';

test.each([
  ['utf-8', 'Größe der Tränke'],
  ['euc-kr', '빨간 허브를 빻아서 만든 체력 회복제. 약 45의 체력을 회복한다.'],
  ['windows-1252', 'Poção feita de ervas vermelhas que restaura a saúde de um herói.'],
  ['windows-1251', 'Это зелье из красных трав, которое восстанавливает здоровье героя.'],
  ['gbk', '这是一种用红色药草做成的药水，可以恢复一些生命值，在商店中有出售。'],
])('%s is found even far into a file', async (encoding, sentence) => {
  const bytes = concat([prose(200_000), (await loadEncoder(encoding))(`\n${sentence}`)]);
  const { shape, settings } = await decodeAs('text', bytes);
  expect(settings?.[0].value).toBe(encoding);
  expect(shape.text.endsWith(sentence)).toBe(true);
});

test('the chosen encoding wins', async () => {
  expect((await decodeAs('text', 'é', { settings: { encoding: 'windows-1252' } })).shape.text).toBe('Ã©');
});

test.each([
  ['a.LUB', 'x = 1', 'lua'],
  ['a.svg', '', 'xml'],
  ['unnamed', '<?xml version="1.0"?>', 'xml'],
  ['unnamed', 'function main takes nothing returns nothing', 'jass'],
  ['unnamed', '{ "a": 1 }', 'json'],
  ['misc.txt', '[Misc]\r\nGold=1', 'ini'],
  ['notes.txt', 'The function of this file', undefined],
])('%s with %j is highlighted as %s', async (path, text, language) => {
  expect((await decodeAs('text', text, { path })).shape.language).toBe(language);
});

test('compiled Lua is labelled and shown as source', async () => {
  const { shape } = await decodeAs('text', compiledLuaFile('name', 'two\nlines'));
  expect(shape.text).toBe('name = "two\\nlines"\n');
  expect(shape.caption).toContain('Compiled Lua 5.1');
});
