import { utf8 } from '../../bytes/arrays';
import { type ByteStrings, byteStringAt, packByteStrings } from '../../bytes/byte-strings';
import { decodeText } from '../../codecs/text';
import { foldPath } from '../../model/paths';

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
  /** Which of a to z each path has. A first keystroke matches most paths, and `indexOf` is slow to say so. */
  letters?: Int32Array;
}

const [A, Z] = ['a', 'z'].map((letter) => letter.charCodeAt(0));
const bitOf = (code: number): number => (code >= A && code <= Z ? 1 << (code - A) : 0);

function lettersIn({ folded, starts }: Chunk): Int32Array {
  const letters = new Int32Array(starts.length - 1);
  for (let index = 0; index < letters.length; index++) {
    let bits = 0;
    for (let at = starts[index], end = starts[index + 1]; at < end; at++) bits |= bitOf(folded.charCodeAt(at));
    letters[index] = bits;
  }
  return letters;
}

/** Bits, since a path may be found in each of its spellings. */
export const Found = { part: 1, whole: 2 } as const;

const foundIn = (starts: Uint32Array, index: number, length: number): number =>
  starts[index + 1] - starts[index] - 1 === length ? Found.whole : Found.part;

function markLetter(starts: Uint32Array, letters: Int32Array, bit: number, marks: Uint8Array): void {
  for (let index = 0; index < letters.length; index++) {
    if (letters[index] & bit) marks[index] |= foundIn(starts, index, 1);
  }
}

function markIn({ folded, starts }: Chunk, needle: string, marks: Uint8Array): void {
  for (let index = 0, at = folded.indexOf(needle, 1); at >= 0 && at < folded.length; ) {
    while (starts[index + 1] <= at) index++;
    marks[index] |= foundIn(starts, index, needle.length);
    at = folded.indexOf(needle, starts[index + 1]);
  }
}

/** An archive's paths. Names stay bytes until one is shown or all are searched. */
export class PathList {
  private readonly chunks: (Chunk | undefined)[];
  private splittable?: { names: ByteStrings; codePage: string };

  constructor(
    private readonly names: ByteStrings,
    private readonly codePage: string,
    readonly mount = '',
  ) {
    this.chunks = Array.from({ length: Math.ceil(names.starts.length / CHUNK_SIZE) });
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

  /** Adds to the mark of each entry whose folded path contains `needle`: `Found.part`, or `Found.whole` if it is all. */
  markContaining(needle: string, marks: Uint8Array): void {
    const bit = needle.length === 1 ? bitOf(needle.charCodeAt(0)) : 0;
    for (let number = 0; number < this.chunks.length; number++) {
      const [chunk, own] = [this.chunk(number), marks.subarray(number * CHUNK_SIZE)];
      if (bit && chunk.letters) markLetter(chunk.starts, chunk.letters, bit, own);
      else markIn(chunk, needle, own);
    }
  }

  /** Does a little of what the first search would have to. Returns whether more is left. */
  prepareSome(): boolean {
    const number = this.chunks.findIndex((chunk) => !chunk?.letters);
    if (number >= 0) this.chunk(number).letters = lettersIn(this.chunk(number));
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

export const decodeName = (name: Uint8Array, codePage: string): string =>
  decodeText(name, codePage).replaceAll('\\', '/').replaceAll(SEPARATOR, SUBSTITUTE);

/** With a separator before each name and after the last. */
function joinNames({ bytes, starts, lengths }: ByteStrings, entries: Uint32Array): Uint8Array {
  const substitute = SUBSTITUTE.charCodeAt(0);
  let total = 1;
  for (let index = 0; index < entries.length; index++) total += lengths[entries[index]] + 1;
  const joined = new Uint8Array(total);
  for (let index = 0, to = 1; index < entries.length; index++, to++) {
    for (let from = starts[entries[index]], stop = from + lengths[entries[index]]; from < stop; )
      joined[to++] = bytes[from++] || substitute;
  }
  return joined;
}
