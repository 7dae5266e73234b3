import type { Bytes } from '../../../bytes/arrays';
import { toFailure } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { KiB } from '../../../bytes/limits';
import { type ByteSource, windowOn } from '../../../bytes/source';
import { hasLzmaHeader } from '../../../codecs/lzma';
import { hasZlibHeader, inflateInto } from '../../../codecs/zlib';
import { desSource } from './des';
import { isProtected } from './directory';
import { DES_FLAGS, Flag, type GrfPlan, type GrfShared } from './layout';
import { keyedSource } from './server-key';

// No flag tells zlib from LZMA or from an entry under a server's key. Only the first bytes do.

export const LZMA_HEAD = new Layout('the LZMA header', { zero: 'u8', properties: 'u8', dictionarySize: 'u32' });

/** Inflating this many bytes is enough to tell a zlib stream from random bytes. */
const TRIAL_LENGTH = 256;
const trialOutput = new Uint8Array(4 * KiB);

/** A zlib stream of one byte. */
const SHORTEST_STREAM = 9;
const TELLING_LENGTH = 32;
/** That many random bytes have two equal pairs on average, and more than this about once in a million. */
const MAX_CHANCE_PAIRS = 15;
const WHITE_SPACE = [0x09, 0x0a, 0x0d];

export const NO_LOCKS: GrfShared = { hasLocks: false };

export type PackingMethod = 'empty' | 'protected' | 'stored' | 'LZSS' | 'zlib' | 'LZMA' | 'locked' | 'unknown';

export interface Packing {
  method: PackingMethod;
  /** What the method is applied to, deciphered. */
  stream: ByteSource;
  isKeyed?: boolean;
}

/** The method, where the table alone tells it. */
export function statedMethod({ flags, packed, size }: GrfPlan): PackingMethod | undefined {
  if (isProtected(flags)) return 'protected';
  if (size === 0) return 'empty';
  if (flags & Flag.lzss) return 'LZSS';
  return !(flags & Flag.file) && packed === size ? 'stored' : undefined;
}

/** An entry's packed bytes, with DES undone. */
export function streamOf(source: ByteSource, plan: GrfPlan, key?: Bytes): ByteSource {
  const stored = windowOn(source, plan.offset, plan.length, 'the entry');
  const unlocked = key ? keyedSource(stored, key, plan.size) : stored;
  return plan.flags & DES_FLAGS ? desSource(unlocked, plan) : unlocked;
}

/** One library stores files as they are without saying so. But a locked stream may have that length by chance. */
export async function mayBeStored(source: ByteSource, plan: GrfPlan, { hasLocks }: GrfShared): Promise<boolean> {
  if (plan.packed !== plan.size || hasLocks) return false;
  const methods = await Promise.all((plan.neighbours ?? []).map((other) => methodOf(source, other, NO_LOCKS)));
  return !methods.includes('locked');
}

/**
 * Whether an entry that passes for stored could as well be a locked stream of that length, which looks random.
 * Text does not, and neither does a file header, in which bytes repeat.
 */
export async function mayBeCiphertext(stream: ByteSource): Promise<boolean> {
  if (stream.size < SHORTEST_STREAM) return false;
  const head = await stream.read(0, TELLING_LENGTH);
  if (head.every((byte) => byte < 0x7f && (byte >= 0x20 || WHITE_SPACE.includes(byte)))) return false;
  const seen = new Uint8Array(256);
  let equalPairs = 0;
  for (const byte of head) equalPairs += seen[byte]++;
  return equalPairs <= MAX_CHANCE_PAIRS;
}

/** Ignores all errors but a failed read of the file. Damage is reported later, when the entry is read. */
export function unlessUnreadable(error: unknown): undefined {
  if (toFailure(error).kind === 'unreadable') throw error;
  return undefined;
}

export async function methodOf(source: ByteSource, plan: GrfPlan, shared: GrfShared): Promise<PackingMethod> {
  return statedMethod(plan) ?? (await findPacking(source, plan, shared).catch(unlessUnreadable))?.method ?? 'unknown';
}

/** For an entry that has no `statedMethod`. */
export async function findPacking(source: ByteSource, plan: GrfPlan, shared: GrfShared): Promise<Packing> {
  const stream = streamOf(source, plan);
  const head = await stream.read(0, TRIAL_LENGTH);
  // Where the entry can be neither locked nor stored, a zlib header is enough, even if the rest is damaged.
  const isInDoubt = shared.hasLocks || shared.key !== undefined || plan.packed === plan.size;
  if (isInDoubt ? startsAsZlib(head) : hasZlibHeader(head)) return { method: 'zlib', stream };

  if (shared.key) {
    const unlocked = streamOf(source, plan, shared.key);
    const unlockedHead = await unlocked.read(0, TRIAL_LENGTH);
    if (startsAsZlib(unlockedHead)) return { method: 'zlib', stream: unlocked, isKeyed: true };
    if (startsAsLzma(unlockedHead) && !startsAsLzma(head)) return { method: 'LZMA', stream: unlocked, isKeyed: true };
  }
  if (startsAsLzma(head)) return { method: 'LZMA', stream };
  if (await mayBeStored(source, plan, shared)) return { method: 'stored', stream };
  const mayBeLocked = head.length > 1 && (shared.hasLocks || !(plan.flags & DES_FLAGS));
  return { method: mayBeLocked ? 'locked' : 'unknown', stream };
}

/** Also inflates the start, since one locked stream in 16,000 has a zlib header by chance. */
const startsAsZlib = (head: Bytes): boolean => hasZlibHeader(head) && inflateInto(head, trialOutput).end !== 'damaged';

function startsAsLzma(head: Bytes): boolean {
  if (head.length <= LZMA_HEAD.size) return false;
  const { zero, properties } = LZMA_HEAD.read(head);
  return zero === 0 && hasLzmaHeader(properties, head.subarray(LZMA_HEAD.size));
}
