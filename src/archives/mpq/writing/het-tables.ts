import { type Bytes, concat, utf8 } from '../../../bytes/arrays';
import { BLOCK_TABLE_KEY, encrypt, HASH_TABLE_KEY } from '../common/cipher';
import {
  BET,
  BET_SIGNATURE,
  HASH_WIDTH,
  HET,
  HET_SIGNATURE,
  HIGH_WIDTH,
  PREFIX,
  TAG_WIDTH,
} from '../tables/het-tables';
import type { WrittenBlocks } from './recipe';

/** What Blizzard's own tools put in a member whose meaning is not known. */
const USUAL_UNKNOWN = 16;

const widthOf = (largest: number): number => (largest > 0 ? largest.toString(2).length : 0);

/** Lays out rows of values at the given widths, low bit first. */
function packBits(rows: readonly (readonly number[])[], widths: readonly number[]): Bytes {
  const bytes = new Uint8Array(Math.ceil((rows.length * widths.reduce((sum, width) => sum + width)) / 8));
  let at = 0;
  for (const row of rows) {
    for (const [column, width] of widths.entries()) {
      for (let bit = 0, rest = row[column]; bit < width; bit++, at++, rest = Math.floor(rest / 2)) {
        bytes[at >>> 3] |= (rest & 1) << (at & 7);
      }
    }
  }
  return bytes;
}

function sealed(signature: string, body: Bytes, key: number): Bytes {
  encrypt(body, key);
  return concat([PREFIX.write({ signature: utf8(signature), version: 1, bodySize: body.length }), body]);
}

export function hetTable(rows: WrittenBlocks): Bytes {
  const slotCount = Math.floor((rows.length * 4) / 3);
  const indexWidth = widthOf(rows.length);
  const tags = new Uint8Array(slotCount);
  const slots = Array.from({ length: slotCount }, () => [2 ** indexWidth - 1]);
  // This table knows no locales, and a lookup takes the first match, so the neutral files go in first.
  const files = rows.flatMap((row, index) => (row ? [{ ...row.id, index }] : [])).sort((a, b) => a.variant - b.variant);
  for (const { jenkins: [high, low] = [], index } of files) {
    let slot = (((high >>> 0) % slotCount) * (2 ** 32 % slotCount) + (low >>> 0)) % slotCount;
    while (tags[slot] !== 0) slot = (slot + 1) % slotCount;
    tags[slot] = high >>> HIGH_WIDTH;
    slots[slot] = [index];
  }
  const indexes = packBits(slots, [indexWidth]);
  const header = HET.write({
    bodySize: HET.size + slotCount + indexes.length,
    fileCount: rows.length,
    slotCount,
    hashWidth: HASH_WIDTH,
    indexStride: indexWidth,
    indexWidth,
    indexesSize: indexes.length,
  });
  return sealed(HET_SIGNATURE, concat([header, tags, indexes]), HASH_TABLE_KEY);
}

export function betTable(rows: WrittenBlocks): Bytes {
  const flagSets = [...new Set(rows.map((row) => row?.flags ?? 0))];
  const records = rows.map((row) => [
    row?.position ?? 0,
    row?.size ?? 0,
    row?.storedSize ?? 0,
    flagSets.indexOf(row?.flags ?? 0),
  ]);
  const widths = records[0].map((_, column) =>
    widthOf(records.reduce((most, record) => Math.max(most, record[column]), 0)),
  );
  const [positionWidth, sizeWidth, storedSizeWidth, flagIndexWidth] = widths;
  const flagIndexAt = positionWidth + sizeWidth + storedSizeWidth;
  const hashes = packBits(
    rows.map((row) => [(row?.id.jenkins?.[1] ?? 0) >>> 0, (row?.id.jenkins?.[0] ?? 0) >>> 0]),
    [32, HIGH_WIDTH],
  );
  const arrays = concat([new Uint8Array(Uint32Array.from(flagSets).buffer), packBits(records, widths), hashes]);
  const header = BET.write({
    bodySize: BET.size + arrays.length,
    recordCount: rows.length,
    unknown: USUAL_UNKNOWN,
    recordWidth: flagIndexAt + flagIndexWidth,
    sizeAt: positionWidth,
    storedSizeAt: positionWidth + sizeWidth,
    flagIndexAt,
    unusedAt: flagIndexAt + flagIndexWidth,
    positionWidth,
    sizeWidth,
    storedSizeWidth,
    flagIndexWidth,
    hashStride: HASH_WIDTH - TAG_WIDTH,
    hashWidth: HASH_WIDTH - TAG_WIDTH,
    hashesSize: hashes.length,
    flagCount: flagSets.length,
  });
  return sealed(BET_SIGNATURE, concat([header, arrays]), BLOCK_TABLE_KEY);
}
