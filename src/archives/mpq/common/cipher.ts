import { type Bytes, viewOf } from '../../../bytes/arrays';
import { Flag } from './layout';

export const HASH_TABLE_KEY = 0xc3af3770;
export const BLOCK_TABLE_KEY = 0xec83b3a3;

/** Where each use finds its 256 words in the table. */
const Part = { homeSlot: 0, hashA: 0x100, hashB: 0x200, key: 0x300, cipher: 0x400 } as const;
const HASH_SEED = 0x7fed7fed;
const MIX_SEED = 0xeeeeeeee | 0;

export const SLASH = 0x2f;
export const BACKSLASH = 0x5c;

export const withBackslashes = (name: Bytes): Bytes => name.map((byte) => (byte === SLASH ? BACKSLASH : byte));

const TABLE = new Int32Array(0x500);
for (let index = 0, state = 0x100001; index < 0x100; index++) {
  for (let at = index; at < TABLE.length; at += 0x100) {
    for (let half = 0; half < 2; half++) {
      state = (state * 125 + 3) % 0x2aaaab;
      TABLE[at] = (TABLE[at] << 16) | (state & 0xffff);
    }
  }
}

const UPPER_CASE = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 0x61 && byte <= 0x7a ? byte - 0x20 : byte));

/** All that the three name hashes need for a byte, side by side: its word for each, and its upper case. */
const NAME_WORDS = Int32Array.from(
  [...UPPER_CASE].flatMap((byte) => [
    TABLE[Part.hashA + byte],
    TABLE[Part.hashB + byte],
    TABLE[Part.homeSlot + byte],
    byte,
  ]),
);

/** Hashes the name from `start` to `end`. `hashes` receives the two words that identify it, then its home slot. */
export type NameHasher = (bytes: Uint8Array, start: number, end: number, hashes: Int32Array) => void;

/** The three hashes do not depend on each other, so one pass costs little more than one hash. */
export const classicHashes: NameHasher = (bytes, start, end, hashes) => {
  const words = NAME_WORDS;
  let hashA = HASH_SEED | 0;
  let hashB = hashA;
  let home = hashA;
  let mixA = MIX_SEED | 0;
  let mixB = mixA;
  let mixHome = mixA;
  for (let at = start; at < end; at++) {
    const row = bytes[at] << 2;
    const byte = words[row | 3];
    hashA = words[row] ^ (hashA + mixA);
    hashB = words[row | 1] ^ (hashB + mixB);
    home = words[row | 2] ^ (home + mixHome);
    mixA = (byte + hashA + Math.imul(mixA, 33) + 3) | 0;
    mixB = (byte + hashB + Math.imul(mixB, 33) + 3) | 0;
    mixHome = (byte + home + Math.imul(mixHome, 33) + 3) | 0;
  }
  hashes[0] = hashA;
  hashes[1] = hashB;
  hashes[2] = home;
};

/** Only the last part of the name counts. `position` is the block's, as stored. */
export function fileKey(name: Uint8Array, flags: number, position: number, size: number): number {
  let key = HASH_SEED;
  let mix = MIX_SEED | 0;
  for (let at = Math.max(name.lastIndexOf(SLASH), name.lastIndexOf(BACKSLASH)) + 1; at < name.length; at++) {
    const byte = UPPER_CASE[name[at]];
    key = TABLE[Part.key + byte] ^ (key + mix);
    mix = (byte + key + Math.imul(mix, 33) + 3) | 0;
  }
  return flags & Flag.fixedKey ? (key + position) ^ size : key;
}

/** `plainMask` picks what feeds back: the output (all ones) to decrypt, the input (zero) to encrypt. */
function runCipher(bytes: Uint8Array, firstKey: number, plainMask: number): void {
  const view = viewOf(bytes);
  let key = firstKey | 0;
  let mix = MIX_SEED | 0;
  for (let at = 0, last = bytes.length - 4; at <= last; at += 4) {
    mix = (mix + TABLE[Part.cipher + (key & 0xff)]) | 0;
    const pad = (key + mix) | 0;
    const word = view.getInt32(at, true);
    view.setInt32(at, word ^ pad, true);
    key = ((~key << 21) + 0x11111111) | (key >>> 11);
    mix = ((word ^ (pad & plainMask)) + Math.imul(mix, 33) + 3) | 0;
  }
}

/** In place. Bytes after the last whole word are never encrypted. */
export const decrypt = (bytes: Uint8Array, key: number): void => runCipher(bytes, key, -1);
export const encrypt = (bytes: Uint8Array, key: number): void => runCipher(bytes, key, 0);

export function decrypted(bytes: Uint8Array, key: number | undefined): Bytes {
  const copy = new Uint8Array(bytes);
  if (key !== undefined) decrypt(copy, key);
  return copy;
}

/** Every key under which the first word of `encrypted` reads as `plain`: one, on average. */
export function keysGiving(encrypted: Uint8Array, plain: number): number[] {
  const sum = (viewOf(encrypted).getInt32(0, true) ^ plain) - MIX_SEED;
  const keys = [];
  for (let lowByte = 0; lowByte < 0x100; lowByte++) {
    const key = (sum - TABLE[Part.cipher + lowByte]) | 0;
    if ((key & 0xff) === lowByte) keys.push(key);
  }
  return keys;
}
