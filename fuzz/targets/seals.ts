import { gunzipSync, gzipSync, inflateSync } from 'node:zlib';
import * as grfLayout from '../../src/archives/gravity/common/layout';
import * as thorLayout from '../../src/archives/gravity/thor/layout';
import { mpq } from '../../src/archives/mpq';
import { BLOCK_TABLE_KEY, decrypted, encrypt, HASH_TABLE_KEY } from '../../src/archives/mpq/common/cipher';
import { type Bytes, concat, hasSignature, viewOf } from '../../src/bytes/arrays';
import { deflate } from '../../src/codecs/zlib';
import { openWith } from '../../src/testing/archives';

/** What packing or a cipher hides in one of our own archives, and the way to put a changed copy back. */
export interface Part {
  name: string;
  plain: Bytes;
  seal(plain: Bytes): Bytes;
}

function grfTable(file: Bytes): Part[] {
  const { HEADER, TABLE_HEAD, WIDE_TABLE_HEAD, PACKED_TABLE_VERSION, WIDE_VERSION } = grfLayout;
  const { version, tableOffset } = HEADER.read(file);
  if (version !== PACKED_TABLE_VERSION && version !== WIDE_VERSION) return [];
  const start = HEADER.size + tableOffset + (version === WIDE_VERSION ? WIDE_TABLE_HEAD : TABLE_HEAD).size;
  function seal(plain: Bytes): Bytes {
    const packed = deflate(plain, 0);
    const head = TABLE_HEAD.write({ packedLength: packed.length, unpackedLength: plain.length });
    return concat([file.subarray(0, start - head.length), head, packed]);
  }
  return [{ name: 'table', plain: new Uint8Array(inflateSync(file.subarray(start))), seal }];
}

function thorTable(file: Bytes): Part[] {
  const { HEADER, TABLE_PLACE, Mode } = thorLayout;
  const { mode, targetLength } = HEADER.read(file);
  if (mode !== Mode.manyFiles) return [];
  const place = HEADER.size + targetLength;
  function seal(plain: Bytes): Bytes {
    const packed = deflate(plain, 0);
    const sealed = concat([file, packed]);
    sealed.set(TABLE_PLACE.write({ tableLength: packed.length, tableOffset: file.length }), place);
    return sealed;
  }
  const plain = new Uint8Array(inflateSync(file.subarray(TABLE_PLACE.read(file, place).tableOffset)));
  return [{ name: 'table', plain, seal }];
}

const rgzRecords = (file: Bytes): Part[] => [
  { name: 'records', plain: new Uint8Array(gunzipSync(file)), seal: (plain) => new Uint8Array(gzipSync(plain)) },
];

const MPQ_ROW_SIZE = 16;
const EXTENDED_HEAD_SIZE = 12;

async function mpqParts(file: Bytes): Promise<Part[]> {
  const enciphered = (name: string, offset: number, length: number, key: number): Part => ({
    name,
    plain: decrypted(file.subarray(offset, offset + length), key),
    seal(plain) {
      const sealed = file.slice();
      const part = sealed.subarray(offset, offset + length);
      part.set(plain.subarray(0, part.length));
      encrypt(part, key);
      return sealed;
    },
  });
  const word = (offset: number): number => viewOf(file).getUint32(offset, true);
  const parts = [
    enciphered('hash table', word(16), word(24) * MPQ_ROW_SIZE, HASH_TABLE_KEY),
    enciphered('block table', word(20), word(28) * MPQ_ROW_SIZE, BLOCK_TABLE_KEY),
  ];
  for (const [name, at, key] of [
    ['BET', 52, BLOCK_TABLE_KEY],
    ['HET', 60, HASH_TABLE_KEY],
  ] as const) {
    if (!hasSignature(file.subarray(word(at)), name)) continue;
    parts.push(enciphered(name, word(at) + EXTENDED_HEAD_SIZE, word(word(at) + 8), key));
  }
  const { archive } = await openWith(mpq, file, 'seed.mpq');
  for (let entry = 0; entry < archive.entries.count; entry++) {
    const { offset, size, key } = archive.plan(entry);
    if (key === undefined || size === 0) continue;
    const tableSize = viewOf(decrypted(file.subarray(offset, offset + 4), key - 1)).getUint32(0, true);
    parts.push(enciphered(`sector table ${entry}`, offset, tableSize, key - 1));
  }
  return parts.filter(({ plain }) => plain.length > 0);
}

export const HIDDEN_PARTS: Record<string, ((file: Bytes) => Part[] | Promise<Part[]>) | undefined> = {
  grf: grfTable,
  thor: thorTable,
  rgz: rgzRecords,
  mpq: mpqParts,
};
