import { type Bytes, concat } from '../../../bytes/arrays';
import { type ByteStrings, byteStringAt, packByteStrings } from '../../../bytes/byte-strings';
import { invalid, tooLarge } from '../../../bytes/errors';
import { GiB } from '../../../bytes/limits';
import { loadEncoder } from '../../../codecs/text';
import { SPELLINGS } from '../../../model/paths';
import type { EntryToSave, SourceArchive } from '../../../model/saving';
import { MAX_NAME_LENGTH } from './layout';

export const BACKSLASH = 0x5c;
const SLASH = 0x2f;

/** Common Korean syllables in the Western spelling. CP949 has some of these letters, and would garble them for good. */
const GARBLED_SYLLABLES = /((?:[\xb0-\xc8][\xa1-\xfe])+)/;
/** What tools that know only Latin-1 make of the bytes 0x80 to 0x9F. */
const LATIN_1 = /^[\0-\xff]*$/;

/** Turns a path in either spelling, or in both, into its name. */
export async function loadNameEncoder(maxLength = MAX_NAME_LENGTH): Promise<(path: string) => Bytes> {
  const [korean, western] = await Promise.all([loadEncoder(SPELLINGS.korean), loadEncoder(SPELLINGS.western)]);
  const asGarbled = (text: string): Bytes | undefined =>
    western(text) ?? (LATIN_1.test(text) ? Uint8Array.from(text, (letter) => letter.charCodeAt(0)) : undefined);
  const asKorean = (text: string): Bytes | undefined => {
    const pieces = text.split(GARBLED_SYLLABLES).map((piece, index) => (index % 2 ? western : korean)(piece));
    return pieces.every((piece) => piece !== undefined) ? concat(pieces) : undefined;
  };
  return (path) => {
    const text = path.normalize('NFC').replaceAll('/', '\\');
    // A path in Western letters is the garbled spelling of a Korean one, and goes back byte for byte.
    const name = asGarbled(text) ?? asKorean(text);
    if (!name) throw invalid(`"${path}" has characters that neither Korean (CP949) nor Western (1252) names can hold`);
    if (name.length === 0 || name.includes(0) || name[0] === BACKSLASH) {
      throw invalid(`"${path}" is no usable name: it is empty, starts with a slash or holds a zero byte`);
    }
    if (name.length > maxLength) throw tooLong(path, name, maxLength);
    return name;
  };
}

const tooLong = (path: string, name: Bytes, maxLength: number): Error =>
  invalid(`"${path}" is ${name.length} bytes long, but a name holds at most ${maxLength}`);

const sameName = (path: string, other: string): Error =>
  invalid(`"${path}" and "${other}" are the same name to the game`);

/** The names of entries to save. Those of `base` stay as they are, and only a name that is new can clash. */
export async function namesOf(
  entries: readonly EntryToSave[],
  maxLength: number,
  base?: SourceArchive,
): Promise<ByteStrings> {
  const encode = await loadNameEncoder(maxLength);
  const newNames = new Map<string, number>();
  const newLengths = new Set<number>();
  const names = packByteStrings(entries.length, (index) => {
    const entry = entries[index];
    const { name: raw, from } = entry;
    const isOld = raw && from && !from.isRenamed;
    if (isOld && from.sourceArchive === base) return raw;
    const name = raw ? withBackslashes(raw) : encode(entry.path);
    if (name.length > maxLength) throw tooLong(entry.path, name, maxLength);
    if (name.includes(0)) throw invalid(`"${entry.path}" is no usable name: it holds a zero byte`);
    if (!isOld) {
      newNames.set(foldCase(name), index);
      newLengths.add(name.length);
    }
    return name;
  });
  for (const [index, length] of names.lengths.entries()) {
    const rival = newLengths.has(length) ? (newNames.get(foldCase(byteStringAt(names, index))) ?? index) : index;
    if (rival !== index) throw sameName(entries[rival].path, entries[index].path);
  }
  return names;
}

const withBackslashes = (name: Bytes): Bytes =>
  name.includes(SLASH) ? name.map((byte) => (byte === SLASH ? BACKSLASH : byte)) : name;

/** The second byte of a Korean letter may look like a capital, and is left alone. */
const foldCase = (name: Bytes): string =>
  Reflect.apply(String.fromCharCode, undefined, name).replace(/[\x81-\xff].|[A-Z]/gs, (found: string) =>
    found.length === 1 ? found.toLowerCase() : found,
  );

/** The size limit that follows from the width of a format's sizes or offsets. */
export interface SizeLimit {
  /** For errors: "a THOR". */
  of: string;
  /** The first size that is too large. */
  size: number;
}

export const ENTRY_LIMIT: SizeLimit = { of: 'an entry', size: 4 * GiB };

/** Refuses an entry whose size, or the offset that it ends at, reaches the limit, if there is one. */
export function checkFits(path: string, limit: SizeLimit | undefined, ...numbers: number[]): void {
  if (limit && Math.max(...numbers) >= limit.size) {
    throw tooLarge(`"${path}" does not fit: ${limit.of} holds at most ${limit.size / GiB} GiB`);
  }
}
