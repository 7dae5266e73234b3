import { type Bytes, concat, NO_BYTES, utf8 } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { invalid } from '../../bytes/errors';
import { unixMsToFileTime } from '../../bytes/file-time';
import { checkLimit } from '../../bytes/limits';
import type { ByteTarget } from '../../bytes/target';
import { type Checksums, loadChecksums } from '../../codecs/checksums';
import { deflate } from '../../codecs/zlib';
import type { ArchiveWriter, NewFile } from '../../model/format';
import { BLOCK_TABLE_KEY, classicHashes, encrypt, fileKey, HASH_TABLE_KEY } from './cipher';
import { implode } from './codecs/implode';
import {
  ALIGNMENT,
  ATTRIBUTES_HEADER,
  ATTRIBUTES_VERSION,
  Attribute,
  BLOCK,
  Flag,
  HEADER,
  HEADER_SIZES,
  Method,
  SIGNATURE,
  SLOT,
  Special,
} from './layout';
import { sectorChecksum } from './sector-reader';

export interface SectorPacker {
  /** The byte that packed sectors start with: see `Method`. */
  method: number;
  pack(sector: Uint8Array): Uint8Array;
}

export interface MpqOptions {
  version?: 1 | 2;
  packer?: SectorPacker;
  encrypted?: boolean;
  /** Each file in one piece and not in sectors. */
  singleUnits?: boolean;
  sectorChecksums?: boolean;
  /** Adds `(attributes)`, with each file's CRC-32 and time. */
  attributes?: boolean;
}

export const ZLIB: SectorPacker = { method: Method.zlib, pack: (sector) => deflate(sector) };
export const PKWARE: SectorPacker = { method: Method.pkware, pack: implode };

const VARIETIES: Record<string, MpqOptions> = {
  'mpq-v1': {},
  'mpq-v1-pkware': { packer: PKWARE },
  'mpq-v1-encrypted': { encrypted: true },
  'mpq-v2': { version: 2, sectorChecksums: true, attributes: true },
  'mpq-v2-single-units': { version: 2, singleUnits: true },
};

export const mpqWriters: ArchiveWriter[] = Object.entries(VARIETIES).map(([id, options]) => ({
  id,
  extension: 'mpq',
  holds: 'files',
  write: (target, files) => writeMpq(target, files, options),
}));

const SECTOR_SHIFT = 3;
const SECTOR_SIZE = ALIGNMENT << SECTOR_SHIFT;
/** The largest hash tables that the games take, by version. */
const MAX_SLOTS = { 1: 2 ** 15, 2: 2 ** 19 };
const MAX_WORD = 2 ** 32 - 1;
/** These describe the archive they came from, so copies among the files are left out. */
const DERIVED_FILES: readonly string[] = [Special.listfile, Special.attributes, Special.signature];

interface Written {
  hashes: Int32Array;
  position: number;
  row: Bytes;
  crc: number;
  time?: number;
}

export async function writeMpq(
  target: ByteTarget,
  files: Iterable<NewFile> | AsyncIterable<NewFile>,
  options: MpqOptions = {},
): Promise<void> {
  const { version = 1 } = options;
  const checksums = await loadChecksums();
  const written = new Map<string, Written>();
  const listfile = new ByteBuilder();
  await target.append(new Uint8Array(HEADER_SIZES[version]));

  const add = async ({ path, bytes, time }: NewFile): Promise<Bytes> => {
    const name = utf8(path.replaceAll('/', '\\'));
    const hashes = new Int32Array(3);
    classicHashes(name, 0, name.length, hashes);
    const identity = `${hashes[0]} ${hashes[1]}`;
    if (!/^[^\r\n]+$/.test(path))
      throw invalid(`${JSON.stringify(path)} cannot be a name in an MPQ: it must be one line`);
    if (written.has(identity)) throw invalid(`"${path}" is there twice; an MPQ takes no notice of letter case`);
    checkLimit(`the number of files in an MPQ of version ${version}`, written.size + 1, MAX_SLOTS[version] - 1);
    checkLimit(`the size of "${path}"`, bytes.length, MAX_WORD);

    const position = target.size;
    const flags = flagsFor(bytes.length, options);
    const key = flags & Flag.encrypted ? fileKey(name, flags, position, bytes.length) : undefined;
    const stored = bytes.length > 0 ? storeFile(bytes, flags, key, options.packer ?? ZLIB, checksums) : NO_BYTES;
    await target.append(stored);
    const row = BLOCK.write({ position: position % 2 ** 32, storedSize: stored.length, size: bytes.length, flags });
    written.set(identity, { hashes, position, row, crc: options.attributes ? checksums.crc32(bytes) : 0, time });
    if (version === 1) checkLimit('the size of an MPQ of version 1', target.size, MAX_WORD - MAX_SLOTS[1] * 32);
    return name;
  };

  for await (const file of files) {
    if (!DERIVED_FILES.includes(file.path.toLowerCase())) listfile.bytes(await add(file)).bytes(utf8('\r\n'));
  }
  await add({ path: Special.listfile, bytes: listfile.finish() });
  if (options.attributes) await add({ path: Special.attributes, bytes: attributesOf([...written.values()]) });
  await writeTables(target, [...written.values()], version);
}

function flagsFor(size: number, { encrypted, singleUnits, sectorChecksums }: MpqOptions): number {
  if (size === 0) return Flag.exists;
  const layout = singleUnits ? Flag.singleUnit : sectorChecksums ? Flag.sectorChecksums : 0;
  return Flag.exists | Flag.compressed | layout | (encrypted ? Flag.encrypted | Flag.fixedKey : 0);
}

/** A reader takes a sector for packed only if it is shorter than its content. */
function packSector(sector: Uint8Array, { method, pack }: SectorPacker): Bytes {
  const packed = pack(sector);
  return concat(packed.length + 1 < sector.length ? [Uint8Array.of(method), packed] : [sector]);
}

function storeFile(
  bytes: Uint8Array,
  flags: number,
  key: number | undefined,
  packer: SectorPacker,
  checksums: Checksums,
): Bytes {
  const sectorSize = flags & Flag.singleUnit ? bytes.length : SECTOR_SIZE;
  const sums = new ByteBuilder();
  const pieces: Bytes[] = [];
  for (let start = 0; start < bytes.length; start += sectorSize) {
    const sector = packSector(bytes.subarray(start, start + sectorSize), packer);
    if (flags & Flag.sectorChecksums) sums.u32(sectorChecksum(checksums, sector));
    if (key !== undefined) encrypt(sector, key + pieces.length);
    pieces.push(sector);
  }
  if (flags & Flag.singleUnit) return pieces[0];
  if (flags & Flag.sectorChecksums) pieces.push(sums.finish());

  let end = (pieces.length + 1) * 4;
  const table = new ByteBuilder(end).u32(end);
  for (const piece of pieces) {
    end += piece.length;
    table.u32(end);
  }
  if (key !== undefined) encrypt(table.finish(), key - 1);
  return concat([table.finish(), ...pieces]);
}

/** Its own block comes last, and records nothing. */
function attributesOf(files: readonly Written[]): Bytes {
  const builder = new ByteBuilder();
  builder.bytes(ATTRIBUTES_HEADER.write({ version: ATTRIBUTES_VERSION, arrays: Attribute.crc32 | Attribute.time }));
  for (const { crc } of files) builder.u32(crc);
  builder.u32(0);
  for (const { time } of files) builder.u64(time === undefined ? 0 : unixMsToFileTime(time));
  return builder.u64(0).finish();
}

function hashTableOf(files: readonly Written[], slotCount: number): Bytes {
  const table = new Uint8Array(slotCount * SLOT.size).fill(0xff);
  const isTaken = new Uint8Array(slotCount);
  for (const [blockIndex, { hashes }] of files.entries()) {
    const [nameHashA, nameHashB, home] = hashes;
    let slot = home & (slotCount - 1);
    while (isTaken[slot]) slot = (slot + 1) & (slotCount - 1);
    isTaken[slot] = 1;
    table.set(SLOT.write({ nameHashA, nameHashB, blockIndex }), slot * SLOT.size);
  }
  return table;
}

const highWord = (position: number): number => Math.floor(position / 2 ** 32);

async function writeTables(target: ByteTarget, files: readonly Written[], version: 1 | 2): Promise<void> {
  const slotCount = Math.min(MAX_SLOTS[version], 2 ** Math.ceil(Math.log2(files.length * 1.5 + 2)));
  const hashTable = hashTableOf(files, slotCount);
  const blockTable = concat(files.map(({ row }) => row));
  encrypt(hashTable, HASH_TABLE_KEY);
  encrypt(blockTable, BLOCK_TABLE_KEY);
  const hashPosition = target.size;
  const blockPosition = hashPosition + hashTable.length;
  const highWords = Uint16Array.from(files, ({ position }) => highWord(position));
  const hiBlockTable = highWords.some(Boolean) ? new Uint8Array(highWords.buffer) : NO_BYTES;
  await target.append(concat([hashTable, blockTable, hiBlockTable]));

  const header = HEADER.write({
    signature: utf8(SIGNATURE),
    headerSize: HEADER_SIZES[version],
    archiveSize: target.size % 2 ** 32,
    formatVersion: version - 1,
    sectorShift: SECTOR_SHIFT,
    hashTablePosition: hashPosition % 2 ** 32,
    blockTablePosition: blockPosition % 2 ** 32,
    slotCount,
    blockCount: files.length,
    hiBlockTablePosition: hiBlockTable.length > 0 ? blockPosition + blockTable.length : 0,
    hashTablePositionHigh: highWord(hashPosition),
    blockTablePositionHigh: highWord(blockPosition),
  });
  await target.overwrite(0, header.subarray(0, HEADER_SIZES[version]));
}
