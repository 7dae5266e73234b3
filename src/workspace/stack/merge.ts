import { utf8 } from '../../bytes/arrays';
import type { ByteStrings } from '../../bytes/byte-strings';
import { isDoubleByte } from '../../codecs/text';
import { Mark, type Marks } from '../../model/entries';
import { foldPath } from '../../model/paths';

export const NO_FILE = -1;

export interface MergeLayer {
  keys: ByteStrings;
  marks: Marks;
}

/** The entries that share a key, linked across layers. Files are numbered through all layers, bottom first. */
export interface Chains {
  /** The next copy down. */
  below: Int32Array;
  /** The topmost copy. */
  top: Int32Array;
}

export function linkCopies(layers: readonly MergeLayer[]): Chains {
  const count = layers.reduce((sum, { marks }) => sum + marks.length, 0);
  const below = new Int32Array(count).fill(NO_FILE);
  const top = new Int32Array(count);
  const layerOf = new Uint16Array(count);
  const entryOf = new Uint32Array(count);
  const mask = 2 ** Math.ceil(Math.log2(count * 2 + 1)) - 1;
  const slots = new Int32Array(mask + 1).fill(NO_FILE);

  let file = 0;
  layers.forEach(({ keys, marks }, layer) => {
    const hashes = hashesOf(keys);
    for (let entry = 0; entry < marks.length; entry++, file++) {
      layerOf[file] = layer;
      entryOf[file] = entry;
      top[file] = file;
      if (marks[entry] & (Mark.decoy | Mark.removed)) continue;
      let slot = hashes[entry] & mask;
      while (
        slots[slot] !== NO_FILE &&
        !sameKey(keys, entry, layers[layerOf[slots[slot]]].keys, entryOf[slots[slot]])
      ) {
        slot = (slot + 1) & mask;
      }
      below[file] = slots[slot];
      slots[slot] = file;
    }
  });
  for (file = count - 1; file >= 0; file--) if (below[file] !== NO_FILE) top[below[file]] = top[file];
  return { below, top };
}

/** Keys and their hashes outlast the catalog, which every edit replaces, for as long as the names stay. */
const keptHashes = new WeakMap<ByteStrings, Int32Array>();
const keysByNames = new WeakMap<ByteStrings, { form: string; keys: ByteStrings }>();

function hashesOf(keys: ByteStrings): Int32Array {
  const hashes = keptHashes.get(keys) ?? new Int32Array(keys.starts.length).map((_, entry) => hashKey(keys, entry));
  keptHashes.set(keys, hashes);
  return hashes;
}

/** FNV-1a, with the high bits folded in because only the low ones pick a slot. */
function hashKey({ bytes, starts, lengths }: ByteStrings, entry: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = starts[entry], end = at + lengths[entry]; at < end; at++)
    hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash ^ (hash >>> 15);
}

function sameKey(a: ByteStrings, entryA: number, b: ByteStrings, entryB: number): boolean {
  const length = a.lengths[entryA];
  if (length !== b.lengths[entryB]) return false;
  const startA = a.starts[entryA];
  const startB = b.starts[entryB];
  for (let i = length - 1; i >= 0; i--) if (a.bytes[startA + i] !== b.bytes[startB + i]) return false;
  return true;
}

const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte < 0x80 ? foldPath(String.fromCharCode(byte)).charCodeAt(0) : byte,
);
const FIRST_LEAD_BYTE = 0x81;

/** Keys under which names are the same whatever their ASCII case and slashes, as the games see it. */
export function keptKeys(names: ByteStrings, codePage: string, mount: string): ByteStrings {
  const form = `${codePage} ${mount}`;
  const kept = keysByNames.get(names);
  const keys = kept?.form === form ? kept.keys : nameKeys(names, codePage, mount);
  keysByNames.set(names, { form, keys });
  return keys;
}

function nameKeys(names: ByteStrings, codePage: string, mount: string): ByteStrings {
  const prefix = utf8(foldPath(mount));
  const hasPairs = isDoubleByte(codePage);
  const lengths = names.lengths.map((length) => length + prefix.length);
  const starts = new Uint32Array(lengths.length);
  const bytes = new Uint8Array(lengths.reduce((sum, length) => sum + length, 0));
  for (let entry = 0, to = 0; entry < lengths.length; entry++) {
    starts[entry] = to;
    for (let i = 0; i < prefix.length; i++) bytes[to++] = prefix[i];
    for (let from = names.starts[entry], end = from + names.lengths[entry]; from < end;) {
      const byte = names.bytes[from++];
      bytes[to++] = FOLDED[byte];
      // The second byte of a pair may look like a capital letter.
      if (hasPairs && byte >= FIRST_LEAD_BYTE && from < end) bytes[to++] = names.bytes[from++];
    }
  }
  return { bytes, starts, lengths };
}
