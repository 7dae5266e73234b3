import { type Bytes, hasSignature } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { type ByteSource, readExactly } from '../../../bytes/source';
import { unpackTable } from '../codecs/methods';
import { BLOCK_TABLE_KEY, decrypted, HASH_TABLE_KEY } from '../common/cipher';
import { Flag } from '../common/layout';
import { emptyBlocks, type MpqDirectory } from './directory';
import type { TablePlace } from './header';

export const HET_SIGNATURE = 'HET\x1a';
export const BET_SIGNATURE = 'BET\x1a';

export const PREFIX = new Layout('the start of a HET or BET table', { signature: 4, version: 'u32', bodySize: 'u32' });

export const HET = new Layout('the HET table', {
  bodySize: 'u32',
  fileCount: 'u32',
  slotCount: 'u32',
  hashWidth: 'u32',
  indexStride: 'u32',
  indexExtraBits: 'u32',
  indexWidth: 'u32',
  indexesSize: 'u32',
});

export const BET = new Layout('the BET table', {
  bodySize: 'u32',
  recordCount: 'u32',
  unknown: 'u32',
  recordWidth: 'u32',
  positionAt: 'u32',
  sizeAt: 'u32',
  storedSizeAt: 'u32',
  flagIndexAt: 'u32',
  unusedAt: 'u32',
  positionWidth: 'u32',
  sizeWidth: 'u32',
  storedSizeWidth: 'u32',
  flagIndexWidth: 'u32',
  unusedWidth: 'u32',
  hashStride: 'u32',
  hashExtraBits: 'u32',
  hashWidth: 'u32',
  hashesSize: 'u32',
  flagCount: 'u32',
});

/** A name's hash is split: the top byte is its HET slot's tag, and the rest lies beside its BET record. */
export const HASH_WIDTH = 64;
export const TAG_WIDTH = 8;
export const HIGH_WIDTH = HASH_WIDTH - TAG_WIDTH - 32;

/** The tables of versions 3 and 4, for archives whose classic pair is missing or broken. */
export async function readHetTables(source: ByteSource, het: TablePlace, bet: TablePlace): Promise<MpqDirectory> {
  const body = await readBody(source, bet, BET_SIGNATURE, BLOCK_TABLE_KEY);
  const layout = BET.read(body);
  const { recordCount, recordWidth, hashStride, hashWidth, flagCount } = layout;
  if (hashWidth !== HASH_WIDTH - TAG_WIDTH || hashStride < hashWidth) {
    throw unsupported(`the BET table has name hashes of ${hashWidth} bits, where 56 were expected`);
  }
  checkLimit('the number of entries', recordCount, LIMITS.entries);
  const cursor = new Cursor(body, 'the BET table', BET.size);
  cursor.expectRoomFor(flagCount, 4, 'sets of flags');
  const flagSets = Array.from({ length: flagCount }, () => cursor.u32());
  const records = cursor.bytes(Math.ceil((recordCount * recordWidth) / 8));
  const nameHashes = cursor.bytes(Math.ceil((recordCount * hashStride) / 8));
  const tags = readTags(await readBody(source, het, HET_SIGNATURE, HASH_TABLE_KEY), recordCount);

  const blocks = emptyBlocks(recordCount);
  const blockIndexes = new Uint32Array(recordCount);
  const hashes = new Int32Array(recordCount * 2);
  let count = 0;
  for (let index = 0; index < recordCount; index++) {
    const record = index * recordWidth;
    blocks.positions[index] = bitsAt(records, record + layout.positionAt, layout.positionWidth);
    blocks.sizes[index] = bitsAt(records, record + layout.sizeAt, layout.sizeWidth);
    blocks.storedSizes[index] = bitsAt(records, record + layout.storedSizeAt, layout.storedSizeWidth);
    blocks.flags[index] = flagSets[bitsAt(records, record + layout.flagIndexAt, layout.flagIndexWidth)] ?? 0;
    if (!(blocks.flags[index] & Flag.exists)) continue;
    blockIndexes[count] = index;
    hashes[count * 2] = (tags[index] << HIGH_WIDTH) | bitsAt(nameHashes, index * hashStride + 32, HIGH_WIDTH);
    hashes[count++ * 2 + 1] = bitsAt(nameHashes, index * hashStride, 32);
  }
  return {
    hashing: 'jenkins',
    blocks,
    blockIndexes: blockIndexes.subarray(0, count),
    hashes: hashes.subarray(0, count * 2),
    variants: new Uint32Array(count),
    stepsTo: () => 0,
    oddities: [],
  };
}

async function readBody(source: ByteSource, place: TablePlace, signature: string, key: number): Promise<Bytes> {
  const what = `the ${place.label}`;
  checkLimit(`the size of ${what}`, place.storedSize, LIMITS.tableBytes);
  const stored = await readExactly(source, place.offset, place.storedSize, what);
  if (!hasSignature(stored, signature)) throw damaged(`${what} at byte ${place.offset} lacks its signature`);
  const { bodySize } = PREFIX.read(stored);
  checkLimit(`the size of ${what}`, bodySize, LIMITS.tableBytes);
  return unpackTable(decrypted(stored.subarray(PREFIX.size, PREFIX.size + bodySize), key), bodySize, what);
}

/** The tag of each BET record. */
function readTags(body: Bytes, recordCount: number): Uint8Array {
  const { slotCount, indexStride, indexWidth } = HET.read(body);
  const cursor = new Cursor(body, 'the HET table', HET.size);
  const slotTags = cursor.bytes(slotCount);
  const indexes = cursor.bytes(Math.ceil((slotCount * indexStride) / 8));
  const tags = new Uint8Array(recordCount);
  for (let slot = 0; slot < slotCount; slot++) {
    const record = bitsAt(indexes, slot * indexStride, indexWidth);
    if (slotTags[slot] !== 0 && record < recordCount) tags[record] = slotTags[slot];
  }
  return tags;
}

/** No position needs more bits than a number holds exactly. */
const MAX_FIELD_WIDTH = 53;

function bitsAt(bytes: Uint8Array, start: number, width: number): number {
  const end = Math.min(width, MAX_FIELD_WIDTH);
  let value = 0;
  for (let done = 0; done < end;) {
    const shift = (start + done) % 8;
    const taken = Math.min(8 - shift, end - done);
    value += ((bytes[Math.floor((start + done) / 8)] >> shift) & ((1 << taken) - 1)) * 2 ** done;
    done += taken;
  }
  return value;
}
