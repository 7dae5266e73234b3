import { type Bytes, utf8 } from '../../../bytes/arrays';
import { rotateLeft } from '../common/jenkins';

const BLOCK_SIZE = 64;
const DOUBLE_ROUNDS = 10;
const COUNTER_WORD = 8;
/** The columns, then the rows, four words each. */
const QUARTERS = Uint8Array.from('048c59d1ae26f37b01235674ab89fcde', (digit) => Number.parseInt(digit, 16));

/** Salsa20 as MPQE uses it: a key of 32 characters, and a nonce of eight zero digits. `bytes` stand at `offset`. */
export function applySalsa20(bytes: Uint8Array, key: string, offset: number): Bytes {
  const initial = new Int32Array(utf8(`expa${key.slice(0, 16)}nd 300000000........2-by${key.slice(16)}te k`).buffer);
  const state = new Int32Array(initial.length);
  const pad = new Uint8Array(state.buffer);
  const output = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length;) {
    const counter = Math.floor((offset + at) / BLOCK_SIZE);
    initial[COUNTER_WORD] = counter;
    initial[COUNTER_WORD + 1] = counter / 2 ** 32;
    state.set(initial);
    for (let round = 0; round < DOUBLE_ROUNDS; round++) shuffle(state);
    for (let word = 0; word < state.length; word++) state[word] += initial[word];
    for (let inBlock = (offset + at) % BLOCK_SIZE; inBlock < BLOCK_SIZE && at < bytes.length; inBlock++, at++) {
      output[at] = bytes[at] ^ pad[inBlock];
    }
  }
  return output;
}

function shuffle(state: Int32Array): void {
  for (let at = 0; at < QUARTERS.length; at += 4) {
    const a = QUARTERS[at];
    const b = QUARTERS[at + 1];
    const c = QUARTERS[at + 2];
    const d = QUARTERS[at + 3];
    state[b] ^= rotateLeft(state[a] + state[d], 7);
    state[c] ^= rotateLeft(state[b] + state[a], 9);
    state[d] ^= rotateLeft(state[c] + state[b], 13);
    state[a] ^= rotateLeft(state[d] + state[c], 18);
  }
}
