import { type Bytes, utf8 } from '../../../bytes/arrays';
import { type ByteStrings, byteStringAt } from '../../../bytes/byte-strings';
import { foldPath } from '../../../model/paths';
import { classicHashes, withBackslashes } from '../common/cipher';
import { Special } from '../common/layout';
import type { HashIndex } from '../tables/hash-index';
import type { MpqStorage } from './storage';

interface Identity {
  names: ByteStrings;
  keys: ByteStrings;
}

/** The two classic name hashes, then the locale and platform. */
const KEY_WORDS = 3;
/** Keeps the HET hash of a nameless entry apart from classic hashes. */
const JENKINS_KEY = 1 << 24;
const LOCALE_PREFIX = /^[a-z]{4}\/$/;
const BASE_PREFIX = 'base/';
/** This many of a prefix's names are looked up in the layers below. */
const SAMPLE_SIZE = 200;

/**
 * The game finds a file by its name's hash and its locale, so nameless entries match across layers too.
 * It finds `(listfile)` and its like the same way: the topmost wins.
 */
export function identifyEntries(storage: MpqStorage, below: readonly HashIndex[]): Identity {
  const { count, names: table } = storage;
  const { hashing, hashes, variants } = storage.located.directory;
  const stored = table.naming.names;
  const names = below.length > 0 ? withoutPatchPrefixes(stored, below) : stored;

  const words = new Int32Array(count * KEY_WORDS);
  const computed = new Int32Array(3);
  for (let entry = 0; entry < count; entry++) {
    const start = names.starts[entry];
    const isRehashed = start !== stored.starts[entry] || (hashing === 'jenkins' && table.nameOf(entry));
    if (isRehashed) classicHashes(names.bytes, start, start + names.lengths[entry], computed);
    words[entry * KEY_WORDS] = isRehashed ? computed[0] : hashes[entry * 2];
    words[entry * KEY_WORDS + 1] = isRehashed ? computed[1] : hashes[entry * 2 + 1];
    words[entry * KEY_WORDS + 2] = variants[entry] | (hashing === 'jenkins' && !isRehashed ? JENKINS_KEY : 0);
  }
  const lengths = new Uint32Array(count).fill(KEY_WORDS * 4);
  const starts = lengths.map((length, entry) => length * entry);
  return { names, keys: { bytes: new Uint8Array(words.buffer), starts, lengths } };
}

export function keyOfName(name: Bytes, variant: number): Bytes {
  const words = new Int32Array(KEY_WORDS);
  classicHashes(withBackslashes(name), 0, name.length, words);
  words[2] = variant;
  return new Uint8Array(words.buffer);
}

const folded = (name: Bytes): string => foldPath(String.fromCharCode(...name));

/**
 * One patch archive can serve many base archives, each from a folder that holds a `(patch_metadata)`.
 * The folder that fits the layers below is taken off its names, and so is one locale's.
 */
function withoutPatchPrefixes(names: ByteStrings, below: readonly HashIndex[]): ByteStrings {
  const offered = patchPrefixes(names);
  if (offered.length === 0) return names;
  const paths = Array.from(names.starts, (_, entry) => folded(byteStringAt(names, entry)));
  const isBelow = (name: Bytes): boolean => below.some((index) => index.entriesNamed(name).length > 0);
  const fitOf = (prefix: string): number => {
    // Every locale patches the same paths, but World of Warcraft's archives say which one they are.
    if (prefix === BASE_PREFIX || isBelow(utf8(`component.wow-${prefix.slice(0, -1)}.txt`))) return Infinity;
    const inside = paths.flatMap((path, entry) => (path.startsWith(prefix) ? [entry] : [])).slice(0, SAMPLE_SIZE);
    const rests = inside.map((entry) => byteStringAt(names, entry).subarray(prefix.length));
    return rests.filter((rest) => !folded(rest).startsWith('(') && isBelow(rest)).length;
  };
  const ranked = offered
    .map((prefix) => ({ prefix, fit: fitOf(prefix), isLocale: prefix !== BASE_PREFIX && LOCALE_PREFIX.test(prefix) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit || 0);
  const chosen = [true, false].flatMap((wanted) => ranked.find(({ isLocale }) => isLocale === wanted)?.prefix ?? []);

  const cuts = paths.map((path) => chosen.find((prefix) => path.startsWith(prefix))?.length ?? 0);
  return {
    bytes: names.bytes,
    starts: names.starts.map((start, entry) => start + cuts[entry]),
    lengths: names.lengths.map((length, entry) => length - cuts[entry]),
  };
}

function patchPrefixes(names: ByteStrings): string[] {
  const ending = `/${Special.patchMetadata}`;
  const lastByte = ending.charCodeAt(ending.length - 1);
  const prefixes = [];
  for (let entry = 0; entry < names.starts.length; entry++) {
    if (names.bytes[names.starts[entry] + names.lengths[entry] - 1] !== lastByte) continue;
    const path = folded(byteStringAt(names, entry));
    if (path.endsWith(ending)) prefixes.push(path.slice(0, -Special.patchMetadata.length));
  }
  return prefixes;
}
