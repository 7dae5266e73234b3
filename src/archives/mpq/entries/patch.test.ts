import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { type Bytes, concat, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { mpqOf, withoutListfile, withTables } from '../../../testing/mpq';
import { drop, pathsOf, readFile } from '../../../testing/workspace';
import { Flag, PATCH_INFO } from '../common/layout';
import { applyPatch } from './patch';

const md5 = (bytes: Uint8Array) => createHash('md5').update(bytes).digest();
const OLD = utf8('abcdef');
const NEW = utf8('abd!!ab');

function patchOf(kind: string, payload: Bytes, unpackedSize = payload.length) {
  const patch = new ByteBuilder()
    .bytes(utf8('PTCH'))
    .u32(68 + unpackedSize)
    .u32(OLD.length)
    .u32(NEW.length);
  patch.bytes(utf8('MD5_')).u32(40).bytes(md5(OLD)).bytes(md5(NEW));
  return patch
    .bytes(utf8('XFRM'))
    .u32(12 + payload.length)
    .bytes(utf8(kind))
    .bytes(payload)
    .finish();
}

const STEPS = new ByteBuilder().u32(3).u32(2).u32(0x80000003).u32(2).u32(0).u32(0).finish();
const BSDIFF = new ByteBuilder()
  .bytes(utf8('BSDIFF40'))
  .u64(24)
  .u64(5)
  .u64(7)
  .bytes(STEPS)
  .bytes([0, 0, 1, 0, 0])
  .bytes(utf8('!!'))
  .finish();

async function contentsOf(archives: Record<string, Bytes>) {
  const { catalog } = await drop(archives);
  const files = [...catalog.files].filter((file) => !catalog.path(file).includes('('));
  const texts = await Promise.all(files.map(async (file) => new TextDecoder().decode(await readFile(catalog, file))));
  return pathsOf(catalog, files)
    .map((path, index) => `${path}: ${texts[index]}`)
    .sort();
}

test('COPY needs no base, and BSD0 needs the right one', async () => {
  expect(await applyPatch(undefined, patchOf('COPY', NEW))).toEqual(NEW);
  expect(await applyPatch(OLD, patchOf('BSD0', BSDIFF))).toEqual(NEW);
  await expect(applyPatch(undefined, patchOf('BSD0', BSDIFF))).rejects.toThrow(/no archive below/);
  await expect(applyPatch(NEW, patchOf('BSD0', BSDIFF))).rejects.toThrow(/missing or out of order/);
  await expect(applyPatch(OLD, patchOf('COPY', OLD))).rejects.toThrow(/the patched file has the MD5/);
  await expect(applyPatch(OLD, patchOf('BSD0', BSDIFF.subarray(0, 20), 2 ** 29))).rejects.toThrow(/cannot hold/);
});

test("an update patches and deletes from the folders of the base and of the stack's locale", async () => {
  const patch = patchOf('BSD0', BSDIFF);
  const stored = concat([PATCH_INFO.write({ length: PATCH_INFO.size, size: patch.length }), patch]);
  const folders = Object.fromEntries(['base', 'deDE', 'enGB'].map((folder) => [`${folder}/(patch_metadata)`, '']));
  const files = { ...folders, 'base/a.ogg': stored, 'base/gone.txt': '', 'deDE/b.txt': 'neu', 'enGB/b.txt': 'new' };
  const update = withTables(await mpqOf(files), ({ blockOf }) => {
    blockOf('base/a.ogg').set([NEW.length, Flag.exists | Flag.patch], 2);
    blockOf('base/gone.txt')[3] |= Flag.deletion;
  });
  expect(
    await contentsOf({
      'wow-update-13164.MPQ': update,
      'locale-enGB.MPQ': await mpqOf({ 'b.txt': 'old', 'component.wow-enGB.txt': '' }),
      'art.MPQ': await mpqOf({ 'a.ogg': OLD, 'gone.txt': 'old' }),
    }),
  ).toEqual(['a.ogg: abd!!ab', 'b.txt: new', 'component.wow-enGB.txt: ', 'deDE/b.txt: neu']);
});

test('nameless entries hide each other by hash, and HET entries meet classic ones by name', async () => {
  const nameless = async (text: string) => withoutListfile(await mpqOf({ 'secret.bin': text }));
  expect(await contentsOf({ 'patch.mpq': await nameless('\x01new'), 'base.mpq': await nameless('\x01old') })).toEqual([
    'File00000000.xxx: \x01new',
  ]);

  const hetOnly = (await mpqOf({ 'A.txt': 'new' }, { version: 3 })).fill(0, 16, 32);
  expect(await contentsOf({ 'patch.mpq': hetOnly, 'base.mpq': await mpqOf({ 'a.txt': 'old' }) })).toEqual([
    'A.txt: new',
  ]);
});
