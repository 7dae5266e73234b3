import { deflateSync } from 'node:zlib';
import { concat, utf8 } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';

// Archives of Ragnarok that our writers would never make, built without them.

export const zlib = (content: Uint8Array) => new Uint8Array(deflateSync(content, { level: 1 }));

export interface Row {
  name: string;
  stored: Uint8Array;
  size: number;
  flags?: number;
  packed?: number;
  aligned?: number;
}

export const packedRow = (name: string, content: Uint8Array): Row => ({
  name,
  stored: zlib(content),
  size: content.length,
});

/** GRF Editor's encryption, which is RC4 with the first index starting at `salt`. */
export function underKey(bytes: Uint8Array, password: string, salt: number) {
  const state = Array.from({ length: 256 }, (_, index) => index);
  const swap = (i: number, j: number) => {
    const held = state[i];
    state[i] = state[j];
    state[j] = held;
  };
  for (let i = 0, j = 0; i < 256; i++) {
    j = (j + state[i] + password.charCodeAt(i % password.length)) % 256;
    swap(i, j);
  }
  let [i, j] = [salt, 0];
  return Uint8Array.from(bytes).map((byte) => {
    i = (i + 1) % 256;
    j = (j + state[i]) % 256;
    swap(i, j);
    return byte ^ state[(state[i] + state[j]) % 256];
  });
}

export const lockedRow = (row: Row, password: string): Row => ({
  ...row,
  stored: underKey(row.stored, password, row.size),
});

/** A GRF 0x200. */
export function grfOf(rows: Row[], { tablePassword = '', tableCut = 0 } = {}) {
  const [data, table] = [new ByteBuilder(), new ByteBuilder()];
  for (const { name, stored, size, flags = 1, packed = stored.length, aligned = stored.length } of rows) {
    table.bytes(utf8(name)).u8(0).u32(packed).u32(aligned).u32(size).u8(flags).u32(data.length);
    data.bytes(stored);
  }
  const tableSize = table.length - tableCut;
  const packed = zlib(table.finish().subarray(0, tableSize));
  const header = new ByteBuilder().bytes(utf8('Master of Magic')).zeros(15);
  header
    .u32(data.length)
    .u32(0)
    .u32(rows.length + 7)
    .u32(0x200);
  data.u32(packed.length).u32(tableSize);
  return concat([
    header.finish(),
    data.finish(),
    tablePassword ? underKey(packed, tablePassword, tableSize + 8) : packed,
  ]);
}

/** A THOR of many files. Rows with the same `stored` array share their data, and a string is a deletion. */
export function thorOf(rows: (Row | string)[]) {
  const DATA_OFFSET = 40;
  const [data, table] = [new ByteBuilder(), new ByteBuilder()];
  const offsets = new Map<Uint8Array, number>();
  for (const row of rows) {
    const name = utf8(typeof row === 'string' ? row : row.name);
    table
      .u8(name.length)
      .bytes(name)
      .u8(typeof row === 'string' ? 1 : 0);
    if (typeof row === 'string') continue;
    if (!offsets.has(row.stored)) {
      offsets.set(row.stored, DATA_OFFSET + data.length);
      data.bytes(row.stored);
    }
    table
      .u32(offsets.get(row.stored) as number)
      .u32(row.stored.length)
      .u32(row.size);
  }
  const packed = zlib(table.finish());
  const header = new ByteBuilder().bytes(utf8('ASSF (C) 2007 Aeomin DEV')).u8(1).u32(rows.length).u16(0x30).u8(0);
  return concat([
    header
      .u32(packed.length)
      .u32(DATA_OFFSET + data.length)
      .finish(),
    data.finish(),
    packed,
  ]);
}
