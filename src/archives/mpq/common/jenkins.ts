import { BACKSLASH, type NameHasher, SLASH } from './cipher';

const MAX_NAME_LENGTH = 264;
const GROUP_SIZE = 12;

const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte));
FOLDED[SLASH] = BACKSLASH;

const MIX_ROTATIONS = [4, 6, 8, 16, 19, 4];
const FINAL_ROTATIONS = [14, 11, 25, 16, 4, 14, 24];
const state = new Int32Array(3);

const rotateLeft = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** The 64-bit name hash of HET tables: Bob Jenkins's lookup3, high word first, with the top bit set. */
export const jenkinsHashes: NameHasher = (bytes, start, end, hashes) => {
  const length = Math.min(end - start, MAX_NAME_LENGTH);
  state.fill(0xdeadbeef + length + 2);
  state[2]++;
  for (let at = 0; at < length; at++) {
    const inGroup = at % GROUP_SIZE;
    if (at > 0 && inGroup === 0) mix();
    state[inGroup >> 2] += FOLDED[bytes[start + at]] << ((at & 3) * 8);
  }
  for (let step = 0; step < FINAL_ROTATIONS.length; step++) {
    const target = (step + 2) % 3;
    const previous = state[(step + 1) % 3];
    state[target] = (state[target] ^ previous) - rotateLeft(previous, FINAL_ROTATIONS[step]);
  }
  hashes[0] = state[1] | 0x80000000;
  hashes[1] = state[2];
};

function mix(): void {
  for (let step = 0; step < MIX_ROTATIONS.length; step++) {
    const target = step % 3;
    const previous = (step + 2) % 3;
    state[target] = (state[target] - state[previous]) ^ rotateLeft(state[previous], MIX_ROTATIONS[step]);
    state[previous] += state[(step + 1) % 3];
  }
}
