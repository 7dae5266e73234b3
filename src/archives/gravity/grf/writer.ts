import { ByteBuilder } from '../../../bytes/builder';
import type { ByteTarget } from '../../../bytes/target';
import { deflate } from '../../../codecs/zlib';
import type { ArchiveWriter, NewFile } from '../../../model/format';
import { applyDes, desModeFor, padToBlocks, swapNibbles } from '../common/des';
import {
  ALPHA_ROW,
  ALPHA_TRAILER,
  ALPHA_VERSION,
  AlphaType,
  Flag,
  HEADER,
  PACKED_TABLE_VERSION,
} from '../common/layout';
import { packLzss } from '../common/lzss';
import { checkFits, ENTRY_LIMIT, loadNamer } from '../common/new-names';
import { swapHalves } from './alpha';
import { grfLimit, TableWriter } from './table-writer';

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

type Items<Item> = Iterable<Item> | AsyncIterable<Item>;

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
  const nameOf = await loadNamer();
  const table = new TableWriter(version);
  await target.append(new Uint8Array(HEADER.size));

  for await (const file of files) {
    const name = nameOf(file.path);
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
    table.add(name, row);
  }
  await table.finish(target, { deflate: pack });
}

async function writeAlpha(target: ByteTarget, files: Items<NewFile>, isGrf: boolean): Promise<void> {
  const nameOf = await loadNamer();
  const rows = new ByteBuilder();
  let count = 0;
  for await (const { path, bytes } of files) {
    const name = nameOf(path);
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
