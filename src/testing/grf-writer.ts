// Writes the GRFs that the saver does not: old versions, enciphered entries, and entries that are packed already.

import type { NewFile } from '../../samples/write';
import { applyDes, DES_BLOCK, desBlock, desModeFor, padToBlocks, swapNibbles } from '../archives/gravity/common/des';
import {
  ALPHA_ROW,
  ALPHA_TRAILER,
  ALPHA_VERSION,
  AlphaType,
  Flag,
  HEADER,
  MAX_NAME_LENGTH,
  OLD_ALIGNED_BIAS,
  OLD_NAME_GAP,
  OLD_NAME_HEAD,
  OLD_NAME_PADDING,
  OLD_PACKED_BIAS,
  PACKED_TABLE_VERSION,
  ROW,
} from '../archives/gravity/common/layout';
import { checkFits, ENTRY_LIMIT, namesOf } from '../archives/gravity/common/new-names';
import type { GrfRow } from '../archives/gravity/common/rows';
import { swapHalves } from '../archives/gravity/grf/alpha';
import { grfHeader, grfLimit, TableWriter } from '../archives/gravity/grf/table-writer';
import { type Bytes, NO_BYTES } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';
import { byteStringAt } from '../bytes/byte-strings';
import type { ByteTarget } from '../bytes/target';
import { deflate } from '../codecs/zlib';
import { newEntry } from '../model/save-steps';
import { packLzss } from './lzss';

/** A file that is packed already. `size` is that of its content. */
export interface PackedFile {
  path: string;
  packed: Uint8Array;
  size: number;
}

export interface GrfOptions {
  version?: 0x101 | 0x102 | 0x103 | 0x200 | 0x300;
  /** Enciphers every entry, as the versions before 0x200 always do. */
  des?: boolean;
  /** Makes the zlib streams, the table's too. */
  deflate?: (bytes: Uint8Array) => Uint8Array;
}

async function withNames<File extends { path: string }>(given: Iterable<File>): Promise<(File & { name: Bytes })[]> {
  const files = [...given];
  const names = await namesOf(
    files.map(({ path }) => newEntry(path, NO_BYTES)),
    MAX_NAME_LENGTH,
  );
  return files.map((file, index) => ({ ...file, name: byteStringAt(names, index) }));
}

export async function writeGrf(
  target: ByteTarget,
  files: Iterable<NewFile | PackedFile>,
  { version = 0x200, des = false, deflate: pack = deflate }: GrfOptions = {},
): Promise<void> {
  await target.append(new Uint8Array(HEADER.size));

  const rows: [Bytes, GrfRow][] = [];
  for (const file of await withNames(files)) {
    const { name } = file;
    const { packed, size } = 'bytes' in file ? { packed: pack(file.bytes), size: file.bytes.length } : file;
    const stored = padToBlocks(packed);
    const desMode = des || version < PACKED_TABLE_VERSION ? desModeFor(name) : 0;
    const row = {
      packed: packed.length,
      aligned: stored.length,
      size,
      flags: Flag.file | desMode,
      offset: target.size,
    };
    checkFits(file.path, ENTRY_LIMIT, size, stored.length);
    checkFits(file.path, grfLimit(version), target.size + stored.length);
    if (desMode) applyDes(stored, row, 'encipher');
    await target.append(stored);
    rows.push([name, row]);
  }
  if (version < PACKED_TABLE_VERSION) return finishOld(target, version, rows);
  const table = new TableWriter(version);
  for (const [name, row] of rows) table.add(name, row);
  await table.finish(target, { deflate: pack });
}

async function finishOld(target: ByteTarget, version: number, rows: [Bytes, GrfRow][]): Promise<void> {
  const table = new ByteBuilder();
  for (const [name, row] of rows) {
    const hidden = padToBlocks(name, name.length + 1);
    for (let at = 0; at < hidden.length; at += DES_BLOCK) desBlock(hidden, at);
    swapNibbles(hidden);
    const biased = { packed: row.packed + row.size + OLD_PACKED_BIAS, aligned: row.aligned + OLD_ALIGNED_BIAS };
    table
      .bytes(OLD_NAME_HEAD.write({ paddedNameLength: hidden.length + OLD_NAME_PADDING }))
      .bytes(hidden)
      .zeros(OLD_NAME_GAP)
      .bytes(ROW.write({ ...row, ...biased, offset: row.offset - HEADER.size, flags: Flag.file }));
  }
  await target.overwrite(0, grfHeader(version, rows.length, target.size));
  await target.append(table.finish());
}

export async function writeAlpha(target: ByteTarget, files: Iterable<NewFile>, isGrf: boolean): Promise<void> {
  const rows = new ByteBuilder();
  let count = 0;
  for (const { path, bytes, name } of await withNames(files)) {
    const packed = packLzss(bytes);
    const [type, stored] = packed.length < bytes.length ? [AlphaType.lzss, packed] : [AlphaType.stored, bytes];
    checkFits(path, { ...ENTRY_LIMIT, of: 'this kind of archive' }, bytes.length, target.size + stored.length);
    if (isGrf) swapNibbles(name);
    const row = { nameLength: name.length, type, offset: target.size, packed: stored.length, size: bytes.length };
    rows.bytes(ALPHA_ROW.write(row)).bytes(name).u8(0);
    await target.append(stored);
    count++;
  }
  const entryCount = isGrf ? swapHalves(count) : count;
  rows.bytes(ALPHA_TRAILER.write({ listOffset: target.size, entryCount, version: ALPHA_VERSION }));
  await target.append(rows.finish());
}
