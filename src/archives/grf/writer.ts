import { type Bytes, concat, hexNumber, utf8 } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import type { ByteTarget } from '../../bytes/target';
import { deflate } from '../../codecs/zlib';
import type { ArchiveWriter, NewFile } from '../../model/format';
import { swapHalves } from './alpha';
import { applyDes, DES_BLOCK, desBlock, desModeFor, padToBlocks, swapNibbles } from './des';
import {
  ALPHA_ROW,
  ALPHA_TRAILER,
  ALPHA_VERSION,
  AlphaType,
  COUNT_BIAS,
  Flag,
  HEADER,
  OLD_ALIGNED_BIAS,
  OLD_NAME_GAP,
  OLD_NAME_HEAD,
  OLD_NAME_PADDING,
  OLD_PACKED_BIAS,
  PACKED_TABLE_VERSION,
  ROW,
  SIGNATURE,
  WIDE_HEADER,
  WIDE_ROW,
  WIDE_SIGNATURE,
  WIDE_VERSION,
} from './layout';
import { packLzss } from './lzss';
import { checkFits, loadNamer } from './new-names';
import { tableHeadOf } from './packed-table';

/** A file that is packed already. `size` is that of its content. */
export interface PackedFile {
  path: string;
  packed: Uint8Array;
  size: number;
}

export interface GrfOptions {
  version?: 0x102 | 0x103 | 0x200 | 0x300;
  /** Enciphers every entry, as the versions before 0x200 always do. */
  des?: boolean;
  /** Makes the zlib streams, the table's too. */
  deflate?: (bytes: Uint8Array) => Uint8Array;
}

type Items<Item> = Iterable<Item> | AsyncIterable<Item>;
type Row = ReturnType<typeof ROW.read>;

const FILLER = Uint8Array.from({ length: 14 }, (_, index) => index + 1);

const writer = (
  id: string,
  extension: string,
  write: (target: ByteTarget, files: Items<NewFile>) => Promise<void>,
): ArchiveWriter => ({ id, extension, holds: 'files', write });

export const grfWriters: ArchiveWriter[] = [
  writer('grf-200', 'grf', (target, files) => writeGrf(target, files)),
  writer('grf-300', 'grf', (target, files) => writeGrf(target, files, { version: 0x300 })),
  writer('grf-200-des', 'grf', (target, files) => writeGrf(target, files, { des: true })),
  writer('grf-103', 'grf', (target, files) => writeGrf(target, files, { version: 0x103 })),
  writer('grf-alpha', 'grf', (target, files) => writeAlpha(target, files, true)),
  writer('arcturus-pak', 'pak', (target, files) => writeAlpha(target, files, false)),
];

export async function writeGrf(
  target: ByteTarget,
  files: Items<NewFile | PackedFile>,
  { version = 0x200, des = false, deflate: pack = deflate }: GrfOptions = {},
): Promise<void> {
  const isOld = version < PACKED_TABLE_VERSION;
  const isWide = version === WIDE_VERSION;
  const nameOf = await loadNamer();
  const rows = new ByteBuilder();
  let count = 0;
  await target.append(new Uint8Array(HEADER.size));

  for await (const file of files) {
    const name = nameOf(file.path);
    const { packed, size } = 'bytes' in file ? { packed: pack(file.bytes), size: file.bytes.length } : file;
    const stored = padToBlocks(packed);
    const desMode = des || isOld ? desModeFor(name) : 0;
    const offset = target.size - HEADER.size;
    const row = { packed: packed.length, aligned: stored.length, size, flags: Flag.file | desMode, offset };
    checkFits(file.path, 'an entry', size, stored.length);
    if (!isWide) checkFits(file.path, `a GRF ${hexNumber(version)}, unlike 0x300,`, target.size + stored.length);
    if (desMode) applyDes(stored, row, 'encipher');
    await target.append(stored);
    if (isOld) addOldRow(rows, name, row);
    else
      rows
        .bytes(name)
        .u8(0)
        .bytes((isWide ? WIDE_ROW : ROW).write(row));
    count++;
  }

  const common = { filler: FILLER, tableOffset: target.size - HEADER.size, version };
  const header = isWide
    ? WIDE_HEADER.write({ ...common, signature: utf8(`${WIDE_SIGNATURE}c`), entryCount: count })
    : HEADER.write({ ...common, signature: utf8(SIGNATURE), biasedCount: count + COUNT_BIAS });
  if (isOld) await target.append(rows.finish());
  else {
    const table = pack(rows.finish());
    await target.append(
      concat([tableHeadOf(version).write({ packedLength: table.length, unpackedLength: rows.length }), table]),
    );
  }
  await target.overwrite(0, header);
}

function addOldRow(rows: ByteBuilder, name: Bytes, row: Row): void {
  const hidden = padToBlocks(name, name.length + 1);
  for (let at = 0; at < hidden.length; at += DES_BLOCK) desBlock(hidden, at);
  swapNibbles(hidden);
  const biased = { packed: row.packed + row.size + OLD_PACKED_BIAS, aligned: row.aligned + OLD_ALIGNED_BIAS };
  rows
    .bytes(OLD_NAME_HEAD.write({ paddedNameLength: hidden.length + OLD_NAME_PADDING }))
    .bytes(hidden)
    .zeros(OLD_NAME_GAP)
    .bytes(ROW.write({ ...row, ...biased, flags: Flag.file }));
}

async function writeAlpha(target: ByteTarget, files: Items<NewFile>, isGrf: boolean): Promise<void> {
  const nameOf = await loadNamer();
  const rows = new ByteBuilder();
  let count = 0;
  for await (const { path, bytes } of files) {
    const name = nameOf(path);
    const packed = packLzss(bytes);
    const [type, stored] = packed.length < bytes.length ? [AlphaType.lzss, packed] : [AlphaType.stored, bytes];
    checkFits(path, 'this kind of archive', bytes.length, target.size + stored.length);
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
