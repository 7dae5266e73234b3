import { type Bytes, concat, hasSignature, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import type { ByteStrings } from '../../../bytes/byte-strings';
import type { NameClues, NameRecovery } from '../../../model/archive';
import { Mark, type Marks } from '../../../model/entries';
import { extensionOf } from '../../../model/paths';
import { BACKSLASH, SLASH } from '../common/cipher';
import { type MpqDirectory, UNREACHED } from '../tables/directory';
import { type HashIndex, type NameHashes, NO_ENTRY } from '../tables/hash-index';
import { mayHoldNames } from './clues';

/** What other tools call a nameless file of unknown type. */
const UNKNOWN_EXTENSION = 'xxx';
const MAX_NAME_LENGTH = 1024;
/** Enough of a name's end to hold the extension of a sound or a picture. */
const ENDING_LENGTH = 5;

export const isPlaceholder = (fileName: string): boolean => /^File\d{8}\.\w+$/.test(fileName);

/** What the entries are called at one moment. */
export interface Naming {
  names: ByteStrings;
  /** `Mark.nameless` and `Mark.decoy`. */
  marks: Marks;
}

/** The names found so far for an archive's hashes, and which entry owns each. */
export class NameTable implements NameRecovery {
  readonly namesakes: number[][];
  private readonly count: number;
  private readonly known = new ByteBuilder();
  private readonly starts: Uint32Array;
  /** 0 for an entry whose name is not known. */
  private readonly lengths: Uint32Array;
  /** How many slots a lookup of its name passes before it finds each entry; 0 until the name is known. */
  private readonly steps: Int32Array;
  private readonly isUnreadable: Uint8Array;
  private readonly extensions = new Map<number, string>();
  private unknownCount: number;
  private current?: Naming;

  constructor(
    private readonly directory: MpqDirectory,
    readonly index: HashIndex,
  ) {
    this.count = this.unknownCount = directory.blockIndexes.length;
    this.starts = new Uint32Array(this.count);
    this.lengths = new Uint32Array(this.count);
    this.steps = new Int32Array(this.count);
    this.isUnreadable = new Uint8Array(this.count);
    this.namesakes = index.namesakes();
  }

  get namelessCount(): number {
    return this.unknownCount;
  }

  /** Stays the same object until a name or a mark changes. */
  get naming(): Naming {
    this.current ??= this.buildNaming();
    return this.current;
  }

  /** The name that the entry hashes to, also where another entry owns it. */
  nameOf(entry: number): Bytes | undefined {
    const start = this.starts[entry];
    return this.lengths[entry] > 0 ? this.known.finish().subarray(start, start + this.lengths[entry]) : undefined;
  }

  /** The entry that the game reads for a name. */
  ownerOf(name: string): number | undefined {
    const owners = this.index.entriesNamed(utf8(name)).filter((entry) => !(this.naming.marks[entry] & Mark.decoy));
    return owners.find((entry) => this.directory.variants[entry] === 0) ?? owners[0];
  }

  /** Whether a game may ask for the entry. It needs none of the special files, whose names are in brackets. */
  isGameFile(entry: number): boolean {
    const name = this.nameOf(entry);
    return name !== undefined && !hasSignature(name, '(');
  }

  markUnreadable(entry: number): void {
    this.isUnreadable[entry] = 1;
    this.current = undefined;
  }

  /** Tries the name from `start` to `end` as it stands, then with backslashes. True if it is one of this archive's. */
  tryName(bytes: Uint8Array, start: number, end: number): boolean {
    if (end === start || end - start > MAX_NAME_LENGTH) return false;
    if (this.claim(bytes, start, end)) return true;
    let hasSlash = false;
    for (let at = start; at < end; at++) {
      hasSlash ||= bytes[at] === SLASH;
      respelled[at - start] = bytes[at] === SLASH ? BACKSLASH : bytes[at];
    }
    return hasSlash && this.claim(respelled, 0, end - start);
  }

  tryNames(names: Iterable<Uint8Array>): void {
    for (const name of names) this.tryName(name, 0, name.length);
  }

  offer({ bytes, starts, lengths }: ByteStrings): number {
    const before = this.unknownCount;
    for (let index = 0; index < starts.length && this.unknownCount > 0; index++) {
      this.tryName(bytes, starts[index], starts[index] + lengths[index]);
    }
    return before - this.unknownCount;
  }

  entriesToScan(): number[] {
    const { marks } = this.naming;
    const entries = [];
    for (let entry = 0; entry < this.count; entry++) {
      const ending = this.nameOf(entry)?.subarray(-ENDING_LENGTH) ?? [];
      if (!(marks[entry] & Mark.decoy) && mayHoldNames(extensionOf(String.fromCharCode(...ending))))
        entries.push(entry);
    }
    return entries;
  }

  wanted(): NameHashes {
    const { hashing, hashes } = this.directory;
    return { hashing, hashes: hashes.filter((_, word) => this.lengths[word >> 1] === 0) };
  }

  learn(entry: number, { names, extension }: NameClues): void {
    this.tryNames(names);
    if (!extension || this.lengths[entry] > 0) return;
    this.extensions.set(entry, extension);
    this.current = undefined;
  }

  private claim(bytes: Uint8Array, start: number, end: number): boolean {
    const { index, known } = this;
    const first = index.find(bytes, start, end);
    if (first === NO_ENTRY) return false;
    if (this.lengths[first] > 0) return true;
    for (let entry = first; entry !== NO_ENTRY; entry = index.next[entry]) {
      this.starts[entry] = known.length;
      this.lengths[entry] = end - start;
      this.steps[entry] = this.directory.stepsTo(entry, index.sought[2]);
      this.unknownCount--;
    }
    known.bytes(bytes.subarray(start, end));
    this.current = undefined;
    return true;
  }

  private buildNaming(): Naming {
    const marks = new Uint16Array(this.count);
    for (const group of this.namesakes) this.markLosers(group, marks);
    const starts = this.starts.slice();
    const lengths = this.lengths.slice();
    const placeholders: string[] = [];
    for (let entry = 0, end = this.known.length; entry < this.count; entry++) {
      const isKnown = lengths[entry] > 0;
      if (this.steps[entry] === UNREACHED || (this.isUnreadable[entry] && !this.isGameFile(entry)))
        marks[entry] = Mark.decoy;
      if (isKnown && !marks[entry]) continue;
      const number = `${this.directory.blockIndexes[entry]}`.padStart(8, '0');
      const placeholder = `File${number}.${this.extensions.get(entry) ?? UNKNOWN_EXTENSION}`;
      placeholders.push(placeholder);
      marks[entry] |= Mark.nameless;
      starts[entry] = end;
      lengths[entry] = placeholder.length;
      end += placeholder.length;
    }
    return { names: { bytes: concat([this.known.finish(), utf8(placeholders.join(''))]), starts, lengths }, marks };
  }

  /** In each locale the last entry that a lookup meets is the file, unless it cannot be read and another can. */
  private markLosers(group: readonly number[], marks: Marks): void {
    const reached = group.filter((entry) => this.steps[entry] !== UNREACHED);
    const readable = reached.filter((entry) => !this.isUnreadable[entry]);
    const rivals = (readable.length > 0 ? readable : reached).sort((a, b) => this.steps[a] - this.steps[b]);
    const owners = new Map(rivals.map((entry) => [this.directory.variants[entry], entry]));
    for (const entry of group) marks[entry] = Mark.decoy;
    for (const owner of owners.values()) marks[owner] = 0;
  }
}

const respelled = new Uint8Array(MAX_NAME_LENGTH);
