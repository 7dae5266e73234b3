import { classicHashes, type NameHasher } from '../common/cipher';
import { jenkinsHashes } from '../common/jenkins';
import type { MpqDirectory } from './directory';

export const NO_ENTRY = -1;

export type NameHashes = Pick<MpqDirectory, 'hashing' | 'hashes'>;

/**
 * Finds entries by name in constant time. The archive's own table cannot: where it has no free slot,
 * every wrong guess would walk all of it.
 */
export class HashIndex {
  /** For each entry, the next one with the same name hash. */
  readonly next: Int32Array;
  /** The hashes of the name that was last looked for. */
  readonly sought = new Int32Array(3);
  private readonly hashName: NameHasher;
  private readonly hashes: Int32Array;
  private readonly buckets: Int32Array;
  private readonly shift: number;

  constructor({ hashing, hashes }: NameHashes) {
    const count = hashes.length / 2;
    this.hashName = hashing === 'classic' ? classicHashes : jenkinsHashes;
    this.hashes = hashes;
    this.shift = Math.clz32(count * 2 + 1);
    this.buckets = new Int32Array(2 ** (32 - this.shift)).fill(NO_ENTRY);
    this.next = new Int32Array(count);
    for (let entry = count - 1; entry >= 0; entry--) {
      const bucket = this.bucketOf(hashes[entry * 2], hashes[entry * 2 + 1]);
      this.next[entry] = this.buckets[bucket];
      this.buckets[bucket] = entry;
    }
  }

  /** The first entry that the name from `start` to `end` hashes to. */
  find(bytes: Uint8Array, start: number, end: number): number {
    this.hashName(bytes, start, end, this.sought);
    return this.buckets[this.bucketOf(this.sought[0], this.sought[1])];
  }

  entriesNamed(name: Uint8Array): number[] {
    return this.chainFrom(this.find(name, 0, name.length));
  }

  /** Each set of entries that share a name: its locales, or a file and its decoys. */
  namesakes(): number[][] {
    const groups = [];
    for (const first of this.buckets)
      if (first !== NO_ENTRY && this.next[first] !== NO_ENTRY) groups.push(this.chainFrom(first));
    return groups;
  }

  private chainFrom(first: number): number[] {
    const entries = [];
    for (let entry = first; entry !== NO_ENTRY; entry = this.next[entry]) entries.push(entry);
    return entries;
  }

  private bucketOf(hashA: number, hashB: number): number {
    const { buckets, hashes } = this;
    let bucket = Math.imul(Math.imul(hashA, 0x85ebca6b) ^ hashB, 0x9e3779b1) >>> this.shift;
    for (let entry = buckets[bucket]; entry !== NO_ENTRY; entry = buckets[bucket]) {
      if (hashes[entry * 2] === hashA && hashes[entry * 2 + 1] === hashB) break;
      bucket = (bucket + 1) & (buckets.length - 1);
    }
    return bucket;
  }
}
