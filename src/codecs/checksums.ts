import type { IHasher } from 'hash-wasm';
import { viewOf } from '../bytes/arrays';

export type Algorithm = 'CRC-32' | 'Adler-32' | 'MD5';

/** Makes a new hasher, for content that arrives in pieces. `digest()` gives lower-case hex. */
export async function createHasher(algorithm: Algorithm): Promise<IHasher> {
  const { createAdler32, createCRC32, createMD5 } = await import('./checksum-library');
  const create = { 'CRC-32': createCRC32, 'Adler-32': createAdler32, MD5: createMD5 }[algorithm];
  return (await create()).init();
}

/** Sums of content in one piece, synchronous once loaded. */
export interface Checksums {
  crc32(bytes: Uint8Array): number;
  adler32(bytes: Uint8Array): number;
  /** Lower-case hex, as from a hasher. */
  hex(algorithm: Algorithm, bytes: Uint8Array): string;
}

let loading: Promise<Checksums> | undefined;

export function loadChecksums(): Promise<Checksums> {
  loading ??= Promise.all([createHasher('CRC-32'), createHasher('Adler-32'), createHasher('MD5')]).then(
    ([crc, adler, md5]) => {
      const hashers = { 'CRC-32': crc, 'Adler-32': adler, MD5: md5 };
      return {
        crc32: (bytes) => viewOf(crc.init().update(bytes).digest('binary')).getUint32(0),
        adler32: (bytes) => viewOf(adler.init().update(bytes).digest('binary')).getUint32(0),
        hex: (algorithm, bytes) => hashers[algorithm].init().update(bytes).digest(),
      };
    },
  );
  return loading;
}

/** A stored 32-bit sum in the form that hashers give. */
export const sumAsHex = (sum: number): string => sum.toString(16).padStart(8, '0');

const ADLER_MODULUS = 65_521;

/** Gives the sum of two pieces joined, from the sum of each. */
export function joinAdler32(first: number, second: number, secondLength: number): number {
  const carried = (first & 0xffff) - 1 + ADLER_MODULUS;
  const low = (carried + (second & 0xffff)) % ADLER_MODULUS;
  const high = ((first >>> 16) + (second >>> 16) + carried * secondLength) % ADLER_MODULUS;
  return high * 0x10000 + low;
}
