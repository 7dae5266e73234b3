import type { Bytes } from '../../../bytes/arrays';
import { type ByteSource, lengthWithin } from '../../../bytes/source';
import { Flag } from './layout';

// Gravity's cipher is one round of DES without a key, which makes it its own inverse.

export const DES_BLOCK = 8;
/** Both modes encipher this many blocks at the start. */
const HEADER_BLOCKS = 20;
/** Of the blocks that mixed mode does not encipher, it shuffles one in this many. */
const SHUFFLE_PERIOD = 7;
/** By the number of decimal digits in the packed length. */
const CYCLES = [1, 1, 1, 4, 5, 14, 15, 22, 23, 24, 25];

/** Bits are numbered from 1, the top bit of the first byte. */
const INITIAL_PERMUTATION = [
  58, 50, 42, 34, 26, 18, 10, 2, 60, 52, 44, 36, 28, 20, 12, 4, 62, 54, 46, 38, 30, 22, 14, 6, 64, 56, 48, 40, 32, 24,
  16, 8, 57, 49, 41, 33, 25, 17, 9, 1, 59, 51, 43, 35, 27, 19, 11, 3, 61, 53, 45, 37, 29, 21, 13, 5, 63, 55, 47, 39, 31,
  23, 15, 7,
];
const ROUND_PERMUTATION = [
  16, 7, 20, 21, 29, 12, 28, 17, 1, 15, 23, 26, 5, 18, 31, 10, 2, 8, 24, 14, 32, 27, 3, 9, 19, 13, 30, 6, 22, 11, 4, 25,
];
const S_BOXES = [
  'E04FD7142EF2BD813AA66CCB599503784F1CE882D46921B7F5CB937E3AA0560D',
  'F31D84E76FB2384E9C7021DAC6095BA50DE87AB1A34FD4125B86C76C90352EF9',
  'AD0790E96334F65A12D8C57EBC4B2F81D16A4D9086F93807B41F2EC35BA5E27C',
  '7DD8EB35066F90A31427825CB1CA4EF9A36F9006CAB17DD8F91435EB5C27824E',
  '2ECB421C74A7BD6185503FFAD309E8964B281CB7A1DE728DF69FC0596A3405E3',
  'CA1FA4F2972C698506D13D4EE07B53B894E3F25C2985CF3A7B0E41A716D0B86D',
  '4DB02BE7F40981DA3EC3957C52AF6816164BBDD8C1347AE7A9F5608F0E52932C',
  'D12F8D486AF3B714AC9536EB500EC97272B14E1794CAE82D0F6CA9D0F335568B',
];

/** What each value of each of a block's bytes contributes to the right half. */
const RIGHT_HALF = new Int32Array(DES_BLOCK * 256);
INITIAL_PERMUTATION.slice(32).forEach((inputBit, rightBit) => {
  const [byte, mask] = [(inputBit - 1) >> 3, 0x80 >> ((inputBit - 1) & 7)];
  for (let value = 0; value < 256; value++) if (value & mask) RIGHT_HALF[byte * 256 + value] |= 1 << (31 - rightBit);
});

/** The bits of the block, as two words, that each input of each S-box flips. All permutations are folded in. */
const FLIPS = new Int32Array(S_BOXES.length * 64 * 2);
ROUND_PERMUTATION.forEach((boxBit, leftBit) => {
  const [box, mask] = [(boxBit - 1) >> 2, 8 >> ((boxBit - 1) & 3)];
  const blockBit = INITIAL_PERMUTATION[leftBit] - 1;
  for (let input = 0; input < 64; input++) {
    const flips = Number.parseInt(S_BOXES[box][input], 16) & mask;
    if (flips) FLIPS[(box * 64 + input) * 2 + (blockBit >> 5)] |= 1 << (31 - (blockBit & 31));
  }
});

/** Enciphers or deciphers the block at `at`, in place. */
export function desBlock(bytes: Uint8Array, at: number): void {
  let right = 0;
  for (let i = 0; i < DES_BLOCK; i++) right |= RIGHT_HALF[i * 256 + bytes[at + i]];
  let high = 0;
  let low = 0;
  // Each box takes the top six bits of the right half, as that rotates past.
  let rotated = (right >>> 1) | (right << 31);
  for (let box = 0; box < 8; box++) {
    const index = (box * 64 + (rotated >>> 26)) * 2;
    high |= FLIPS[index];
    low |= FLIPS[index + 1];
    rotated = (rotated << 4) | (rotated >>> 28);
  }
  for (let i = 0, shift = 24; i < 4; i++, shift -= 8) {
    bytes[at + i] ^= high >>> shift;
    bytes[at + 4 + i] ^= low >>> shift;
  }
}

/** Which byte of a shuffled block each of the first seven is taken from. */
const SHUFFLES = { encipher: [3, 4, 5, 0, 1, 6, 2], decipher: [3, 4, 6, 0, 1, 2, 5] };
/** The eighth is exchanged with its neighbour in this list. */
const PAIRS = [0x00, 0x2b, 0x01, 0x68, 0x48, 0x77, 0x60, 0xff, 0x6c, 0x80, 0xb9, 0xc0, 0xeb, 0xfe];
const PARTNERS = Uint8Array.from({ length: 256 }, (_, byte) => PAIRS[PAIRS.indexOf(byte) ^ 1] ?? byte);
const unshuffled = new Uint8Array(DES_BLOCK);

function shuffleBlock(bytes: Uint8Array, at: number, order: readonly number[]): void {
  for (let i = 0; i < DES_BLOCK; i++) unshuffled[i] = bytes[at + i];
  for (let i = 0; i < order.length; i++) bytes[at + i] = unshuffled[order[i]];
  bytes[at + order.length] = PARTNERS[unshuffled[order.length]];
}

interface DesEntry {
  flags: number;
  packed: number;
}

/** Works in place on an entry's bytes from block `firstBlock` on. A partial last block is left alone. */
export function applyDes(bytes: Uint8Array, entry: DesEntry, direction: keyof typeof SHUFFLES, firstBlock = 0): void {
  const endBlock = firstBlock + Math.floor(bytes.length / DES_BLOCK);
  let block = firstBlock;
  let at = 0;
  for (; block < Math.min(endBlock, HEADER_BLOCKS); block++, at += DES_BLOCK) desBlock(bytes, at);
  if (!(entry.flags & Flag.mixedDes)) return;

  const cycle = CYCLES[`${entry.packed}`.length];
  const order = SHUFFLES[direction];
  let plainBlocks = block - HEADER_BLOCKS - (Math.ceil(block / cycle) - Math.ceil(HEADER_BLOCKS / cycle));
  for (; block < endBlock; block++, at += DES_BLOCK) {
    if (block % cycle === 0) desBlock(bytes, at);
    else {
      if (plainBlocks > 0 && plainBlocks % SHUFFLE_PERIOD === 0) shuffleBlock(bytes, at, order);
      plainBlocks++;
    }
  }
}

/** The stream inside an entry's enciphered and padded bytes. */
export function desSource(stored: ByteSource, entry: DesEntry): ByteSource {
  const size = Math.min(entry.packed, stored.size);
  return {
    size,
    async read(offset, wanted) {
      const skipped = offset % DES_BLOCK;
      const end = skipped + lengthWithin(size, offset, wanted);
      const blocks = new Uint8Array(await stored.read(offset - skipped, wholeBlocks(end)));
      applyDes(blocks, entry, 'decipher', Math.floor(offset / DES_BLOCK));
      return blocks.subarray(skipped, end);
    },
  };
}

export const wholeBlocks = (length: number): number => Math.ceil(length / DES_BLOCK) * DES_BLOCK;

/** A copy with zeros up to the end of a block. */
export function padToBlocks(bytes: Uint8Array, length = bytes.length): Bytes {
  const padded = new Uint8Array(wholeBlocks(length));
  padded.set(bytes);
  return padded;
}

/** How the old varieties hide names, in place. */
export function swapNibbles(bytes: Uint8Array): void {
  for (let i = 0; i < bytes.length; i++) bytes[i] = (bytes[i] << 4) | (bytes[i] >> 4);
}

/** The mode that versions up to 0x103 use for a file, which only its name tells. */
export const desModeFor = (name: Uint8Array): number =>
  /\.(?:gnd|gat|act|str)$/i.test(String.fromCharCode(...name.subarray(-4))) ? Flag.headerDes : Flag.mixedDes;
