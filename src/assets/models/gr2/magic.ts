import { toHex } from '../../../bytes/arrays';

export interface Dialect {
  littleEndian: boolean;
  pointerSize: 4 | 8;
}

export const MAGIC_SIZE = 16;

/** By the first bytes of the file, in hex. Version 7 comes first, then Larian's variants of it, then version 6. */
export const DIALECTS: Readonly<Record<string, Dialect>> = {
  '29de6cc0baa4532b25f5b7a5f666e2ee': { littleEndian: true, pointerSize: 4 },
  e59b495e6f631f141e13eba990beedc4: { littleEndian: true, pointerSize: 8 },
  b595110e4bb5a56a502828eb04b37825: { littleEndian: false, pointerSize: 4 },
  e3d49531624fdc203ad036cc89ff82b1: { littleEndian: false, pointerSize: 8 },
  '29753182ba021177253a602ff66a8c2e': { littleEndian: true, pointerSize: 4 },
  e52f4ae16fc28aee1ed2b44c90d755af: { littleEndian: true, pointerSize: 8 },
  b867b0caf86db10f84728c7e5e19001e: { littleEndian: true, pointerSize: 4 },
  cab067b80fb16df87e8c72841e00195e: { littleEndian: false, pointerSize: 4 },
};

export const dialectOf = (bytes: Uint8Array): Dialect | undefined => DIALECTS[toHex(bytes.subarray(0, MAGIC_SIZE))];
