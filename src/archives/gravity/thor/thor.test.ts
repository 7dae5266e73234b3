import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { concat, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { loadChecksums } from '../../../codecs/checksums';
import { Mark } from '../../../model/entries';
import { openWith } from '../../../testing/archives';
import { editable, lockedRow, packedRow, thorOf, zlib } from '../../../testing/grf';
import { prose } from '../../../testing/random';
import { thor } from '.';

const [FIRST, SECOND] = [prose(500, 1), prose(600, 2)];
const [first, second] = [packedRow('data\\a.txt', FIRST), packedRow('data\\b.txt', SECOND)];

test('a patch of one file opens', async () => {
  const stream = zlib(FIRST);
  const head = new ByteBuilder().bytes(utf8('ASSF (C) 2007 Aeomin DEV')).u8(0).u32(1).u16(0x21).u8(0);
  head.u8(0).u32(stream.length).u32(FIRST.length).u8(10).bytes(utf8('client.exe'));
  const { archive, paths, read } = await openWith(thor, concat([head.finish(), stream, utf8('SEALED!')]), 'x');
  expect([paths(), await read(0)]).toEqual([['client.exe'], FIRST]);
  expect(archive.describe()).toContainEqual({ label: 'Patches', text: 'the game folder' });
  expect(await archive.regions(41, 42)).toContainEqual({ offset: 41, length: 1, label: 'name length', value: '10' });
});

test('an unknown mode is named', async () => {
  await expect(openWith(thor, thorOf([]).with(29, 0x44), 'x')).rejects.toThrow('mode 0x44');
});

test('a row that repeats the last of its name is dropped, and no other', async () => {
  const changed = { ...second, name: first.name };
  const { archive, paths, read } = await openWith(
    thor,
    thorOf([first, second, first, changed, first.name, first]),
    'x',
  );
  expect(paths()).toEqual(['data/a.txt', 'data/b.txt', 'data/a.txt', 'data/a.txt', 'data/a.txt']);
  expect([...archive.entries.marks]).toEqual([0, 0, 0, Mark.deletion, 0]);
  expect(await Promise.all([read(0), read(2), read(4)])).toEqual([FIRST, SECOND, FIRST]);
});

test('locked entries open with the password, and a wrong one is refused', async () => {
  const bytes = thorOf(['gone.txt', lockedRow(first, 'open')]);
  expect((await openWith(thor, bytes, 'x')).archive.locks?.takesSecret).toBe(true);
  await expect(openWith(thor, bytes, 'x', { password: 'shut' })).rejects.toMatchObject({ kind: 'locked' });
  expect(await (await openWith(thor, bytes, 'x', { password: 'open' })).read(1)).toEqual(FIRST);
});

test.each([
  ['contents', FIRST, 1],
  ['packed streams', first.stored, 0],
])('data.integrity may sum the %s', async (_, summed, sumsLeftToCheck) => {
  const sum = (await loadChecksums()).hex('CRC-32', summed);
  const list = packedRow('data.integrity', utf8(`DATA\\a.txt=0x${sum.toUpperCase()}\r\ndata\\b.txt=0xbad\r\n`));
  const { archive } = await openWith(thor, thorOf([first, second, list]), 'x');
  expect(await archive.advisoryChecksums?.(0)).toEqual(
    [{ algorithm: 'CRC-32', expected: sum }].slice(0, sumsLeftToCheck),
  );
  expect(await archive.advisoryChecksums?.(1)).toEqual([{ algorithm: 'CRC-32', expected: '00000bad' }]);
  expect(await archive.advisoryChecksums?.(2)).toEqual([]);
});

test('saving writes data.integrity afresh, for the files that can be read', async () => {
  const stale = packedRow('data.integrity', utf8('data\\a.txt=0x00000bad\r\n'));
  const patch = thorOf([stale, first, 'data\\gone.txt', lockedRow(second, 'pw')]);
  const saved = await (await editable({ patch }, (draft) => draft.put('data/a.txt', SECOND))).save('thor');
  expect(saved.paths()).toEqual(['data/a.txt', 'data/gone.txt', 'data/b.txt', 'data.integrity']);
  expect(await saved.read(3)).toEqual(utf8(`data\\a.txt=0x${crc32(SECOND).toString(16).padStart(8, '0')}\r\n`));
});

test('a saved patch is meant for what it was meant for, or for what its paths suggest', async () => {
  const patches = async (patch: Uint8Array<ArrayBuffer>, path: string) => {
    const { archive, notes } = await (await editable({ patch }, (draft) => draft.put(path, FIRST))).save('thor');
    return [archive.describe().find(({ label }) => label === 'Patches'), notes.length];
  };
  const fact = (text: string) => ({ label: 'Patches', text });
  const named = new ByteBuilder().bytes(thorOf([]).subarray(0, 31)).u8(6).bytes(utf8('my.grf')).u32(0).u32(0).finish();
  expect(await patches(named, 'data/a.txt')).toEqual([fact('my.grf'), 0]);
  expect(await patches(named, 'System/a.txt')).toEqual([fact('my.grf'), 1]);
  expect(await patches(thorOf([first]).with(24, 0), 'data/b.txt')).toEqual([fact('the game folder'), 0]);
  expect(await patches(thorOf([]), 'System/a.txt')).toEqual([fact('the game folder'), 0]);
  expect(await patches(thorOf([]), 'data/a.txt')).toEqual([fact("the patcher's default GRF"), 0]);
});
