import { salsa20 } from '@noble/ciphers/salsa.js';
import { type Bytes, utf8 } from '../../../bytes/arrays';

const BLOCK_SIZE = 64;
const NONCE = utf8('00000000');

/** Salsa20 as MPQE uses it, with a key of 32 characters. `bytes` stand at `offset` in the file. */
export function applySalsa20(bytes: Uint8Array, key: string, offset: number): Bytes {
  // The keystream can be entered only at the start of a block.
  const lead = offset % BLOCK_SIZE;
  const padded = new Uint8Array(lead + bytes.length);
  padded.set(bytes, lead);
  salsa20(utf8(key), NONCE, padded, padded, Math.floor(offset / BLOCK_SIZE));
  return padded.subarray(lead);
}
