import { type Bytes, concat, viewOf } from '../../../bytes/arrays';
import { checkLimit, LIMITS } from '../../../bytes/limits';

const HEADER_SIZE = 8;
export const UNIT_SIZE = 36;
export const TRIGGER_SIZE = 2400;

/** The sections that are read. The game ignores one that is shorter than this. */
const LEAST_SIZES = {
  'VER ': 2,
  'DIM ': 4,
  'ERA ': 2,
  SPRP: 4,
  OWNR: 12,
  SIDE: 12,
  FORC: 0,
  'STR ': 2,
  STRx: 4,
  UNIT: 0,
  UNIS: 4048,
  UNIx: 4168,
  TRIG: 0,
};
type Tag = keyof typeof LEAST_SIZES;
export type Sections = Partial<Record<Tag, Bytes>>;

/** The sections as the game sees them. Protected maps repeat, overlap and cut them to stop editors. */
export function readSections(bytes: Bytes): Sections {
  const view = viewOf(bytes);
  const found = new Map<Tag, Bytes[]>();
  // A negative length leads backwards, and may lead in a circle.
  const visited = new Uint8Array(bytes.length);
  let total = 0;
  for (let at = 0; at >= 0 && at + HEADER_SIZE <= bytes.length && !visited[at];) {
    visited[at] = 1;
    const tag = String.fromCharCode(bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]) as Tag;
    const [start, length] = [at + HEADER_SIZE, view.getInt32(at + 4, true)];
    at = start + length;
    if (length < 0 || !Object.hasOwn(LEAST_SIZES, tag)) continue;
    const content = bytes.subarray(start, at);
    if (content.length < LEAST_SIZES[tag]) continue;
    checkLimit('the size of all sections', (total += content.length + HEADER_SIZE), LIMITS.assetBytes);
    if (!found.get(tag)?.push(content)) found.set(tag, [content]);
  }
  return Object.fromEntries(Array.from(found, ([tag, copies]) => [tag, combine(tag, copies)]));
}

function combine(tag: Tag, copies: Bytes[]): Bytes {
  if (copies.length === 1) return copies[0];
  if (tag === 'UNIT' || tag === 'TRIG') {
    const size = tag === 'UNIT' ? UNIT_SIZE : TRIGGER_SIZE;
    return concat(copies.map((copy) => copy.subarray(0, copy.length - (copy.length % size))));
  }
  if (!tag.startsWith('STR')) return copies[copies.length - 1];
  // Each overwrites those before it from the start, and leaves their longer tails.
  const combined = new Uint8Array(copies.reduce((most, { length }) => Math.max(most, length), 0));
  for (const copy of copies) combined.set(copy);
  return combined;
}
