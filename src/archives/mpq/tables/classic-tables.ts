import { type Bytes, viewOf } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { type ByteSource, lengthWithin, readExactly } from '../../../bytes/source';
import { plural } from '../../../model/wording';
import { unpackTable } from '../codecs/methods';
import { BLOCK_TABLE_KEY, decrypted, HASH_TABLE_KEY } from '../common/cipher';
import { BLOCK, DELETED_SLOT, Flag, FREE_SLOT, INDEX_MASK, offsetFrom, SLOT } from '../common/layout';
import { type Blocks, emptyBlocks, type MpqDirectory, UNREACHED } from './directory';
import type { MpqHeader, TablePlace } from './header';

/** Both tables have rows of four words. */
const ROW_WORDS = 4;
const SlotWord = { hashA: 0, hashB: 1, variant: 2, blockIndex: 3 } as const;
const BlockWord = { position: 0, storedSize: 1, size: 2, flags: 3 } as const;
const VARIANT_MASK = 0xffffff;

const wordsOf = (table: Bytes): Int32Array => new Int32Array(table.buffer, table.byteOffset, table.length / 4);

/** In a map, slots that point outside the file are junk. Elsewhere they are files that were cut off. */
export async function readClassicTables(source: ByteSource, header: MpqHeader, isMap: boolean): Promise<MpqDirectory> {
  const { slotCount, blockCount, tables, base } = header;
  const [hash, block] = await Promise.all([
    readTable(source, tables.hash, slotCount * SLOT.size, HASH_TABLE_KEY),
    readTable(source, tables.block, blockCount * BLOCK.size, BLOCK_TABLE_KEY),
  ]);
  const blocks = parseBlocks(wordsOf(block));
  if (tables.hiBlock) await addHighBits(source, tables.hiBlock, blocks.positions);

  const words = wordsOf(hash);
  const loadedSlots = words.length / ROW_WORDS;
  const slots = new Uint32Array(loadedSlots);
  const blockIndexes = new Uint32Array(loadedSlots);
  const variants = new Uint32Array(loadedSlots);
  const hashes = new Int32Array(loadedSlots * 2);
  const freeBefore = new Uint32Array(loadedSlots + 1);
  let count = 0;
  let strays = 0;
  for (let slot = 0, row = 0; slot < loadedSlots; slot++, row += ROW_WORDS) {
    const stated = words[row + SlotWord.blockIndex];
    freeBefore[slot + 1] = freeBefore[slot] + (stated === (FREE_SLOT | 0) ? 1 : 0);
    if (stated === (FREE_SLOT | 0) || stated === (DELETED_SLOT | 0)) continue;
    const index = stated & INDEX_MASK;
    if (index >= blocks.flags.length) strays++;
    else if (blocks.flags[index] & Flag.exists) {
      if (isMap && blocks.sizes[index] > 0 && offsetFrom(base, blocks.positions[index], true) >= source.size) continue;
      slots[count] = slot;
      blockIndexes[count] = index;
      variants[count] = words[row + SlotWord.variant] & VARIANT_MASK;
      hashes[count * 2] = words[row + SlotWord.hashA];
      hashes[count++ * 2 + 1] = words[row + SlotWord.hashB];
    }
  }
  checkLimit('the number of entries', count, LIMITS.entries);

  const oddities = [];
  const isCut = loadedSlots < slotCount || blocks.flags.length < blockCount;
  if (isCut) oddities.push('the tables run past the end of the file');
  if (strays > 0) oddities.push(`the hash table has ${plural(strays, 'slot')} pointing outside the block table`);
  if (count === 0 && oddities.length > 0)
    throw damaged(`${oddities[0]}, and no entry is left: it is cut short or damaged`);
  return {
    hashing: 'classic',
    blocks,
    blockIndexes: blockIndexes.slice(0, count),
    hashes: hashes.slice(0, count * 2),
    variants: variants.slice(0, count),
    stepsTo: (entry, homeHash) => stepsBetween(homeHash & (slotCount - 1), slots[entry], slotCount, freeBefore),
    slots: { count: slotCount, of: slots, wasFree: (slot) => freeBefore[slot + 1] > freeBefore[slot] },
    plain: { hash, block },
    oddities,
    isCut,
  };
}

/** As many whole rows as the file has. */
async function readTable(source: ByteSource, place: TablePlace, size: number, key: number): Promise<Bytes> {
  const { label, offset, storedSize } = place;
  const isPacked = storedSize < size;
  const available = isPacked ? size : lengthWithin(source.size, offset, size);
  checkLimit(`the size of the ${label}`, available, LIMITS.tableBytes);
  if (!isPacked) return decrypted(await source.read(offset, available - (available % SLOT.size)), key);
  return unpackTable(
    decrypted(await readExactly(source, offset, storedSize, `the ${label}`), key),
    size,
    `the ${label}`,
  );
}

function parseBlocks(words: Int32Array): Blocks {
  const blocks = emptyBlocks(words.length / ROW_WORDS);
  const { positions, storedSizes, sizes, flags } = blocks;
  for (let index = 0, row = 0; row < words.length; index++, row += ROW_WORDS) {
    positions[index] = words[row + BlockWord.position] >>> 0;
    storedSizes[index] = words[row + BlockWord.storedSize];
    sizes[index] = words[row + BlockWord.size];
    flags[index] = words[row + BlockWord.flags];
  }
  return blocks;
}

async function addHighBits(source: ByteSource, { offset, label }: TablePlace, positions: Float64Array): Promise<void> {
  const view = viewOf(await readExactly(source, offset, positions.length * 2, `the ${label}`));
  for (let index = 0; index < positions.length; index++) positions[index] += view.getUint16(index * 2, true) * 2 ** 32;
}

/**
 * A lookup steps with `(slot + 1) & (slotCount - 1)` and stops at a free slot. Where the count is no power of two,
 * that circles within a group as large as the count's lowest set bit. Slots past the end of the file are not free.
 */
function stepsBetween(home: number, slot: number, slotCount: number, freeBefore: Uint32Array): number {
  const groupSize = slotCount & -slotCount;
  const groupStart = home & -groupSize;
  if ((slot & -groupSize) !== groupStart) return UNREACHED;
  const last = freeBefore.length - 1;
  let free = freeBefore[slot] - freeBefore[Math.min(home, last)];
  if (slot < home) free += freeBefore[Math.min(groupStart + groupSize, last)] - freeBefore[groupStart];
  return free > 0 ? UNREACHED : (slot - home) & (groupSize - 1);
}
