import { type Bytes, concat, NO_BYTES, utf8 } from '../../../bytes/arrays';
import { checkLimit, GiB } from '../../../bytes/limits';
import type { ByteTarget } from '../../../bytes/target';
import { loadChecksums } from '../../../codecs/checksums';
import { BLOCK_TABLE_KEY, encrypt, HASH_TABLE_KEY } from '../common/cipher';
import { ALIGNMENT, BLOCK, DELETED_SLOT, HEADER, HEADER_SIZES, MD5_SIZE, SIGNATURE, SLOT } from '../common/layout';
import type { Slots } from '../tables/directory';
import { BlockSink, bytesOfHex } from './block-sink';
import { DIABLO_SAVE } from './diablo-save';
import { betTable, hetTable } from './het-tables';
import type { Recipe, WrittenBlocks } from './recipe';

/** The largest hash table that the games take. */
const maxSlots = (version: number): number => (version === 1 ? 2 ** 17 : 2 ** 19);
/** `(listfile)`, `(attributes)` and a free slot. */
const SPARE_SLOTS = 3;

export function checkSize(size: number, { version, isWarcraftMap }: Recipe): void {
  if (isWarcraftMap) checkLimit('the size of a map or campaign that Warcraft III loads', size, 2 * GiB - 1);
  if (version === 1) checkLimit('the size of an MPQ of version 1', size, 4 * GiB - 1);
}

export function checkFileCount(count: number, { version, isDiabloSave }: Recipe): void {
  if (isDiabloSave) checkLimit('the number of files in a Diablo save', count, DIABLO_SAVE.rowCount - SPARE_SLOTS);
  checkLimit(`the number of files in an MPQ of version ${version}`, count, maxSlots(version) - SPARE_SLOTS);
}

/**
 * A lookup starts at a slot that follows from the name, and stops at a free one. So nameless files stay in their slots,
 * and no slot that was in use becomes free. Where that table is too small, the new one has no free slot at all.
 */
function hashTable(rows: WrittenBlocks, { version, isDiabloSave }: Recipe, old: Slots | undefined): Bytes {
  const files = rows.flatMap((row, blockIndex) =>
    row?.id.classic ? [{ ...row.id, hashes: row.id.classic, blockIndex }] : [],
  );
  const nameless = files.filter(({ name }) => !name);
  const keepsSlots =
    old !== undefined &&
    nameless.length > 0 &&
    nameless.every(({ kept }) => kept?.slot !== undefined) &&
    (!isDiabloSave || old.count === DIABLO_SAVE.rowCount) &&
    old.count >= files.length &&
    old.count <= maxSlots(2) &&
    (old.count & (old.count - 1)) === 0;
  const roomy = Math.min(maxSlots(version), 2 ** Math.ceil(Math.log2(files.length * 1.5 + 2)));
  const count = isDiabloSave ? DIABLO_SAVE.rowCount : keepsSlots ? old.count : roomy;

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

function blockTable(rows: WrittenBlocks, { isDiabloSave }: Recipe): Bytes {
  const length = isDiabloSave ? DIABLO_SAVE.rowCount : rows.length;
  checkLimit('the number of blocks', rows.length, length);
  const table = concat(Array.from({ length }, (_, block) => BLOCK.write(rows[block] ?? {})));
  encrypt(table, BLOCK_TABLE_KEY);
  return table;
}

const highWord = (position = 0): number => Math.floor(position / 2 ** 32);

function hiBlockTable(rows: WrittenBlocks): Bytes {
  const words = Uint16Array.from(rows, (row) => highWord(row?.position));
  return words.some(Boolean) ? new Uint8Array(words.buffer) : NO_BYTES;
}

/** Each pair of tables is written if every file has its kind of hash. Readers infer sizes from this order. */
export async function writeTables(
  target: ByteTarget,
  base: number,
  rows: WrittenBlocks,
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
  const putClassic = async (table: Bytes, positionInSave: number): ReturnType<typeof put> => {
    if (!recipe.isDiabloSave) return put(table);
    await target.overwrite(base + positionInSave, table);
    return { position: positionInSave, size: table.length };
  };
  const hash = await putClassic(hasClassic ? hashTable(rows, recipe, old) : NO_BYTES, DIABLO_SAVE.slotsAt);
  const block = await putClassic(hasClassic ? blockTable(rows, recipe) : NO_BYTES, DIABLO_SAVE.blocksAt);
  const hiBlock = await put(hasClassic ? hiBlockTable(rows) : NO_BYTES);
  const archiveSize = target.size - base;
  checkSize(archiveSize, recipe);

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
