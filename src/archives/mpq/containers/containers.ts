import { type Bytes, concat, hasSignature, NO_BYTES } from '../../../bytes/arrays';
import { damaged, type RummageError } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { type ByteSource, lengthWithin, readExactly } from '../../../bytes/source';
import type { Candidate } from '../../../model/format';
import { BLOCK_SIZE, BLOCK_STRIDE, MD5_TEXT_LENGTH } from '../common/block-sizes';
import { type MpqContainer, SIGNATURE, USER_DATA_SIGNATURE } from '../common/layout';
import INSTALLER_KEYS from './installer-keys.json' with { type: 'json' };
import { applySalsa20 } from './salsa20';

// Blizzard's downloaders and installers wrap an archive in one of four ways.

const FLAT_FOOTER = new Layout('the footer', {
  signature: 4,
  version: 'u32',
  build: 'u32',
  size: 'u64',
  blockSize: 'u32',
});

const PARTIAL_HEADER = new Layout('the header', {
  version: 'u32',
  build: 32,
  flags: 'u32',
  size: 'u64',
  blockSize: 'u32',
});
const PARTIAL_BLOCK = new Layout('the block map', { state: 'u32', position: 'u64', unused: 'u64' });
const PARTIAL_VERSION = 2;
const PRESENT = 3;

const isPowerOfTwo = (value: number): boolean => value > 0 && (value & (value - 1)) === 0;
const matches = (bytes: Bytes, pattern: RegExp): boolean => pattern.test(String.fromCharCode(...bytes));
const isMd5Text = (bytes: Bytes): boolean => matches(bytes, /^[\da-f]{32}$/i);

/** The containers that show in a file's first bytes. */
export function containerAtStart({ head, source }: Candidate): MpqContainer | undefined {
  if (head.length < PARTIAL_HEADER.size || hasSignature(head, SIGNATURE)) return undefined;
  const { version, build, size, blockSize } = PARTIAL_HEADER.read(head);
  const digits = build.subarray(0, build.indexOf(0));
  if (version === PARTIAL_VERSION && matches(digits, /^\d+$/) && isPowerOfTwo(blockSize)) {
    return { kind: 'partial', size, blockSize };
  }
  const key = Object.values(INSTALLER_KEYS).find((candidate) => {
    const start = applySalsa20(head.subarray(0, SIGNATURE.length), candidate, 0);
    return hasSignature(start, SIGNATURE) || hasSignature(start, USER_DATA_SIGNATURE);
  });
  return key ? { kind: 'MPQE', size: source.size, key } : undefined;
}

export async function findContainer(candidate: Candidate): Promise<MpqContainer | undefined> {
  const { source, name } = candidate;
  const atStart = containerAtStart(candidate);
  if (atStart || source.size < MD5_TEXT_LENGTH) return atStart;
  const tail = await source.read(source.size - MD5_TEXT_LENGTH, MD5_TEXT_LENGTH);

  const { signature, size, blockSize } = FLAT_FOOTER.read(tail, tail.length - FLAT_FOOTER.size);
  if (hasSignature(signature, 'ptv3') && size + Math.ceil(size / blockSize / 8) + FLAT_FOOTER.size === source.size) {
    return { kind: 'flat', size, blockSize };
  }
  if (!isMd5Text(tail) && !name.endsWith('.0')) return undefined;
  if (!isMd5Text(source.size > BLOCK_STRIDE ? await source.read(BLOCK_SIZE, MD5_TEXT_LENGTH) : tail)) return undefined;
  const lastBlock = Math.max(0, (source.size % BLOCK_STRIDE) - MD5_TEXT_LENGTH);
  return { kind: 'block', size: Math.floor(source.size / BLOCK_STRIDE) * BLOCK_SIZE + lastBlock };
}

/** The archive inside a container. */
export function unwrap(file: ByteSource, container: MpqContainer | undefined): ByteSource {
  if (!container) return file;
  return {
    size: container.size,
    async read(offset, wanted) {
      const length = lengthWithin(container.size, offset, wanted);
      if (length === 0) return NO_BYTES;
      if (container.kind === 'MPQE') return applySalsa20(await file.read(offset, length), container.key, offset);
      const blockSize = container.kind === 'block' ? BLOCK_SIZE : container.blockSize;
      const span = { first: Math.floor(offset / blockSize), end: Math.ceil((offset + length) / blockSize), blockSize };
      const bytes = await BLOCK_READERS[container.kind](file, span, container.size);
      return bytes.subarray(offset % blockSize, (offset % blockSize) + length);
    },
  };
}

interface BlockSpan {
  first: number;
  end: number;
  blockSize: number;
}

const notDownloaded = (offset: number): RummageError =>
  damaged(`the part of the archive from byte ${offset} on was never downloaded. Let the game's launcher complete it`);

const BLOCK_READERS = {
  /** A bitmap after the data says which blocks have arrived. */
  async flat(file: ByteSource, { first, end, blockSize }: BlockSpan, size: number): Promise<Bytes> {
    const firstByte = Math.floor(first / 8);
    const bitmap = await file.read(size + firstByte, Math.ceil(end / 8) - firstByte);
    for (let block = first; block < end; block++) {
      if (!((bitmap[Math.floor(block / 8) - firstByte] >> (block % 8)) & 1)) throw notDownloaded(block * blockSize);
    }
    return file.read(first * blockSize, (end - first) * blockSize);
  },

  /** Blocks lie in the order in which they arrived. Neighbours are read together. */
  async partial(file: ByteSource, { first, end, blockSize }: BlockSpan, size: number): Promise<Bytes> {
    const mapStart = PARTIAL_HEADER.size + first * PARTIAL_BLOCK.size;
    const map = await readExactly(file, mapStart, (end - first) * PARTIAL_BLOCK.size, 'the block map');
    const runs: { position: number; length: number }[] = [];
    for (let block = first; block < end; block++) {
      const { state, position } = PARTIAL_BLOCK.read(map, (block - first) * PARTIAL_BLOCK.size);
      if (state !== PRESENT) throw notDownloaded(block * blockSize);
      const length = lengthWithin(size, block * blockSize, blockSize);
      const last = runs.at(-1);
      if (last && last.position + last.length === position) last.length += length;
      else runs.push({ position, length });
    }
    return concat(await Promise.all(runs.map((run) => readExactly(file, run.position, run.length, 'a block'))));
  },

  async block(file: ByteSource, { first, end }: BlockSpan): Promise<Bytes> {
    const stored = await file.read(first * BLOCK_STRIDE, (end - first) * BLOCK_STRIDE);
    const starts = Array.from({ length: end - first }, (_, block) => block * BLOCK_STRIDE);
    return concat(starts.map((start) => stored.subarray(start, start + BLOCK_SIZE)));
  },
};
