import { utf8, viewOf } from '../../bytes/arrays';
import { type ByteStrings, byteStringAt, packByteStrings } from '../../bytes/byte-strings';
import { decodeText } from '../../codecs/text';
import { naturalKey } from '../../model/natural-order';
import { baseName, foldPath } from '../../model/paths';

const SEPARATOR = '\0';
/** Stands in for a zero byte inside a name, which would pass for the separator. */
const SUBSTITUTE = '\x1a';
/** A byte order mark at the start of a text, or a character cut short at its end, decodes differently in the middle. */
const DIFFERS_ALONE = /^\uFEFF|\uFFFD\d?$/;
/** Paths are folded this many at a time, which takes a few milliseconds. */
const CHUNK_BITS = 13;
const CHUNK_SIZE = 2 ** CHUNK_BITS;

/** In these, the byte of a backslash can be half of a character. */
const TRAILS_WITH_BACKSLASH = new Set(['gbk', 'big5', 'shift_jis']);

/** Folded paths in one string, so that a search is one run of `indexOf`. Path `n` ends at `starts[n + 1] - 1`. */
interface Chunk {
  folded: string;
  starts: Uint32Array;
}

/** Bits, since a path may be found in each of its spellings. */
export const Found = { part: 1, whole: 2 } as const;

function markIn({ folded, starts }: Chunk, needle: string, marks: Uint8Array): void {
  for (let index = 0, at = folded.indexOf(needle, 1); at >= 0 && at < folded.length;) {
    while (starts[index + 1] <= at) index++;
    marks[index] |= starts[index + 1] - starts[index] - 1 === needle.length ? Found.whole : Found.part;
    at = folded.indexOf(needle, starts[index + 1]);
  }
}

/** An archive's paths. Names stay bytes until one is shown or all are searched. */
export class PathList {
  private readonly chunks: (Chunk | undefined)[];
  private entriesByPath?: Map<string, number | number[]>;
  private nameKeys?: (string | undefined)[];
  private splittable?: { names: ByteStrings; codePage: string };

  constructor(
    private readonly names: ByteStrings,
    private readonly codePage: string,
    readonly mount = '',
  ) {
    this.chunks = Array.from({ length: Math.ceil(names.starts.length / CHUNK_SIZE) });
  }

  /** The list for the names after an edit. It takes over what has been worked out about those that stay. */
  changedTo(names: ByteStrings): PathList {
    const next = new PathList(names, this.codePage, this.mount);
    const changed = changedEntries(this.names, names);
    if (!changed) return next;
    const changedChunks = new Set(changed.map((entry) => entry >> CHUNK_BITS));
    for (const number of next.chunks.keys()) if (!changedChunks.has(number)) next.chunks[number] = this.chunks[number];
    next.nameKeys = this.nameKeys?.slice();
    for (const entry of changed) if (next.nameKeys) next.nameKeys[entry] = undefined;

    // Copying the index would cost as much as making it. This list makes a new one if it is still asked.
    const index = this.entriesByPath;
    if (!index) return next;
    [next.entriesByPath, this.entriesByPath] = [index, undefined];
    for (const entry of changed) {
      if (entry < this.names.starts.length) {
        const path = this.foldedAt(entry);
        const others = next.entriesAt(path).filter((other) => other !== entry);
        if (others.length > 0) index.set(path, others);
        else index.delete(path);
      }
      if (entry < names.starts.length) {
        const path = next.foldedAt(entry);
        index.set(
          path,
          [...next.entriesAt(path), entry].sort((a, b) => a - b),
        );
      }
    }
    return next;
  }

  at(entry: number, codePage = this.codePage): string {
    return this.mount + decodeName(byteStringAt(this.names, entry), codePage);
  }

  /** `at` for many, in one decoding: collecting what 250,000 decodings leave behind stops a thread for 90 ms. */
  atEach(entries: Uint32Array, codePage = this.codePage): string[] {
    const names = decodeText(joinNames(this.names, entries), codePage).replaceAll('\\', '/').split(SEPARATOR);
    return names
      .slice(1, -1)
      .map((name, index) => (DIFFERS_ALONE.test(name) ? this.at(entries[index], codePage) : this.mount + name));
  }

  /** The names without the mount, in an encoding in which every byte of a slash is one. */
  get bytes(): { names: ByteStrings; codePage: string } {
    const { names, codePage } = this;
    if (!TRAILS_WITH_BACKSLASH.has(codePage)) return { names, codePage };
    const respell = (entry: number): Uint8Array => utf8(decodeText(byteStringAt(names, entry), codePage));
    this.splittable ??= { names: packByteStrings(names.starts.length, respell), codePage: 'utf-8' };
    return this.splittable;
  }

  /** In the form in which paths are compared. */
  foldedAt(entry: number): string {
    const { folded, starts } = this.chunk(entry >> CHUNK_BITS);
    const index = entry % CHUNK_SIZE;
    return folded.slice(starts[index], starts[index + 1] - 1);
  }

  /** The entries that have a folded path, in ascending order. */
  entriesAt(folded: string): readonly number[] {
    if (!this.entriesByPath) {
      this.entriesByPath = new Map();
      for (let entry = 0; entry < this.names.starts.length; entry++) {
        const path = this.foldedAt(entry);
        const known = this.entriesByPath.get(path);
        if (typeof known === 'object') known.push(entry);
        else this.entriesByPath.set(path, known === undefined ? entry : [known, entry]);
      }
    }
    const found = this.entriesByPath.get(folded) ?? [];
    return typeof found === 'number' ? [found] : found;
  }

  /** What an entry is sorted by within its folder. It is kept, since every edit sorts the open folders again. */
  nameKeyAt(entry: number): string {
    this.nameKeys ??= Array(this.names.starts.length).fill(undefined);
    return (this.nameKeys[entry] ??= naturalKey(baseName(this.at(entry))));
  }

  /** Adds to the mark of each entry whose folded path contains `needle`: `Found.part`, or `Found.whole` if it is all. */
  markContaining(needle: string, marks: Uint8Array): void {
    for (let number = 0; number < this.chunks.length; number++) {
      markIn(this.chunk(number), needle, marks.subarray(number * CHUNK_SIZE));
    }
  }

  /** Folds one more chunk, which the first search would otherwise have to. Returns whether there was one. */
  prepareSome(): boolean {
    const number = this.chunks.indexOf(undefined);
    if (number >= 0) this.chunk(number);
    return number >= 0;
  }

  private chunk(number: number): Chunk {
    this.chunks[number] ??= this.foldChunk(number * CHUNK_SIZE);
    return this.chunks[number];
  }

  private foldChunk(first: number): Chunk {
    const count = Math.min(CHUNK_SIZE, this.names.starts.length - first);
    const entries = new Uint32Array(count).map((_, index) => first + index);
    let text = decodeText(joinNames(this.names, entries), this.codePage);
    if (this.mount) text = `${text.slice(0, -1).replaceAll(SEPARATOR, () => SEPARATOR + this.mount)}${SEPARATOR}`;
    const folded = foldPath(text);
    const starts = new Uint32Array(count + 1);
    for (let index = 0, at = 0; index <= count; index++) starts[index] = at = folded.indexOf(SEPARATOR, at) + 1;
    return { folded, starts };
  }
}

/**
 * The entries whose names may differ, or that only one list has, unless they are many.
 * An edit puts its names after the archive's own bytes, so only names past the common start can have changed.
 */
function changedEntries(before: ByteStrings, after: ByteStrings): number[] | undefined {
  const common = commonStartOf(before.bytes, after.bytes);
  const count = Math.max(before.starts.length, after.starts.length);
  const changed: number[] = [];
  for (let entry = 0; entry < count; entry++) {
    const start = before.starts[entry];
    const length = before.lengths[entry];
    if (start === after.starts[entry] && length === after.lengths[entry] && start + length <= common) continue;
    if (changed.push(entry) > CHUNK_SIZE) return undefined;
  }
  return changed;
}

function commonStartOf(first: Uint8Array, second: Uint8Array): number {
  const length = Math.min(first.length, second.length);
  const [firstView, secondView] = [viewOf(first), viewOf(second)];
  let at = 0;
  while (at + 4 <= length && firstView.getInt32(at) === secondView.getInt32(at)) at += 4;
  while (at < length && first[at] === second[at]) at++;
  return at;
}

export const decodeName = (name: Uint8Array, codePage: string): string =>
  decodeText(name, codePage).replaceAll('\\', '/').replaceAll(SEPARATOR, SUBSTITUTE);

/** With a separator before each name and after the last. */
function joinNames({ bytes, starts, lengths }: ByteStrings, entries: Uint32Array): Uint8Array {
  const substitute = SUBSTITUTE.charCodeAt(0);
  let total = 1;
  for (let index = 0; index < entries.length; index++) total += lengths[entries[index]] + 1;
  const joined = new Uint8Array(total);
  for (let index = 0, to = 1; index < entries.length; index++, to++) {
    for (let from = starts[entries[index]], stop = from + lengths[entries[index]]; from < stop;)
      joined[to++] = bytes[from++] || substitute;
  }
  return joined;
}
