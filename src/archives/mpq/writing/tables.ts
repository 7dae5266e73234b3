import { type Bytes, concat, NO_BYTES, utf8 } from '../../../bytes/arrays';
import { checkLimit } from '../../../bytes/limits';
import type { ByteTarget } from '../../../bytes/target';
import { loadChecksums } from '../../../codecs/checksums';
import { BLOCK_TABLE_KEY, encrypt, HASH_TABLE_KEY } from '../cipher';
import type { Slots } from '../directory';
import { ALIGNMENT, BLOCK, DELETED_SLOT, HEADER, HEADER_SIZES, MD5_SIZE, SIGNATURE, SLOT } from '../layout';
import { BlockSink, bytesOfHex } from './block-sink';
import { betTable, hetTable } from './het-tables';
import type { Recipe, Rows } from './recipe';

/** The largest hash table that the games take. */
const maxSlots = (version: number): number => (version === 1 ? 2 ** 17 : 2 ** 19);
/** `(listfile)`, `(attributes)` and a free slot. */
const SPARE_SLOTS = 3;

export function checkFileCount(count: number, version: number): void {
  checkLimit(`the number of files in an MPQ of version ${version}`, count, maxSlots(version) - SPARE_SLOTS);
}

/**
 * A lookup starts at a slot that follows from the name, and stops at a free one. So nameless files stay in their slots,
 * and no slot that was in use becomes free. Where that table is too small, the new one has no free slot at all.
 */
function hashTable(rows: Rows, version: number, old: Slots | undefined): Bytes {
  const files = rows.flatMap((row, blockIndex) =>
    row?.id.classic ? [{ ...row.id, hashes: row.id.classic, blockIndex }] : [],
  );
  const nameless = files.filter(({ name }) => !name);
  const keepsSlots =
    old !== undefined &&
    nameless.length > 0 &&
    nameless.every(({ kept }) => kept?.slot !== undefined) &&
    old.count >= files.length &&
    old.count <= maxSlots(2) &&
    (old.count & (old.count - 1)) === 0;
  const count = keepsSlots ? old.count : Math.min(maxSlots(version), 2 ** Math.ceil(Math.log2(files.length * 1.5 + 2)));

  const table = new Uint8Array(count * SLOT.size).fill(0xff);
  const deleted = SLOT.write({ blockIndex: DELETED_SLOT }).fill(0xff, 0, -4);
  for (let slot = 0; nameless.length > 0 && slot < count; slot++) {
    if (!keepsSlots || !old.wasFree(slot)) table.set(deleted, slot * SLOT.size);
  }
  const isTaken = new Uint8Array(count);
  for (const { name, kept, hashes, variant, blockIndex } of [...nameless, ...files.filter(({ name }) => name)]) {
    const [nameHashA, nameHashB, home] = hashes;
    let slot = (name ? home : ((keepsSlots ? kept?.slot : nameHashA) ?? 0)) & (count - 1);
    while (isTaken[slot]) slot = (slot + 1) & (count - 1);
    isTaken[slot] = 1;
    table.set(
      SLOT.write({ nameHashA, nameHashB, locale: variant, platform: variant >> 16, blockIndex }),
      slot * SLOT.size,
    );
  }
  encrypt(table, HASH_TABLE_KEY);
  return table;
}

function blockTable(rows: Rows): Bytes {
  const table = concat(rows.map((row) => BLOCK.write(row ?? {})));
  encrypt(table, BLOCK_TABLE_KEY);
  return table;
}

const highWord = (position = 0): number => Math.floor(position / 2 ** 32);

function hiBlockTable(rows: Rows): Bytes {
  const words = Uint16Array.from(rows, (row) => highWord(row?.position));
  return words.some(Boolean) ? new Uint8Array(words.buffer) : NO_BYTES;
}

/** Each pair of tables is written if every file has its kind of hash. Readers infer sizes from this order. */
export async function writeTables(
  target: ByteTarget,
  base: number,
  rows: Rows,
  recipe: Recipe,
  old?: Slots,
): Promise<void> {
  const { version, sectorSize, md5ChunkSize } = recipe;
  const { hex } = await loadChecksums();
  const hasClassic = rows.every((row) => !row || row.id.classic);
  const hasHet = version >= 3 && rows.every((row) => !row || row.id.jenkins);
  const put = async (table: Bytes, chunkSize = 0): Promise<{ position: number; size: number; md5?: Bytes }> => {
    if (table.length === 0) return { position: 0, size: 0 };
    const position = target.size - base;
    const sink = new BlockSink(target, chunkSize);
    await sink.add(table);
    return { position, size: await sink.finish(), md5: bytesOfHex(hex('MD5', table)) };
  };
  const het = await put(hasHet ? hetTable(rows) : NO_BYTES, md5ChunkSize);
  const bet = await put(hasHet ? betTable(rows) : NO_BYTES, md5ChunkSize);
  const hash = await put(hasClassic ? hashTable(rows, version, old) : NO_BYTES);
  const block = await put(hasClassic ? blockTable(rows) : NO_BYTES);
  const hiBlock = await put(hasClassic ? hiBlockTable(rows) : NO_BYTES);
  const archiveSize = target.size - base;
  if (version === 1) checkLimit('the size of an MPQ of version 1', archiveSize, 2 ** 32 - 1);

  const header = HEADER.write({
    signature: utf8(SIGNATURE),
    headerSize: HEADER_SIZES[version],
    archiveSize,
    formatVersion: version - 1,
    sectorShift: Math.log2(sectorSize / ALIGNMENT),
    hashTablePosition: hash.position,
    blockTablePosition: block.position,
    slotCount: hash.size / SLOT.size,
    blockCount: block.size / BLOCK.size,
    hiBlockTablePosition: hiBlock.position,
    hashTablePositionHigh: highWord(hash.position),
    blockTablePositionHigh: highWord(block.position),
    longArchiveSize: archiveSize,
    betPosition: bet.position,
    hetPosition: het.position,
    hashTableSize: hash.size,
    blockTableSize: block.size,
    hiBlockTableSize: hiBlock.size,
    hetSize: het.size,
    betSize: bet.size,
    md5ChunkSize,
    blockTableMd5: block.md5,
    hashTableMd5: hash.md5,
    hiBlockTableMd5: hiBlock.md5,
    betMd5: bet.md5,
    hetMd5: het.md5,
  });
  header.set(bytesOfHex(hex('MD5', header.subarray(0, -MD5_SIZE))), HEADER.size - MD5_SIZE);
  await target.overwrite(base, header.subarray(0, HEADER_SIZES[version]));
}
