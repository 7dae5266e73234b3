import { type Bytes, concat, utf8, viewOf } from '../src/bytes/arrays';

/** Gives a whole number below the bound. */
export type Random = (bound: number) => number;
type Mutation = (bytes: Bytes, at: number, random: Random) => Bytes | void;

export const pick = <Item>(items: readonly Item[], random: Random): Item => items[random(items.length)];

const ODD_NUMBERS = [
  0, 1, 2, 3, 4, 8, 16, 32, 0x7f, 0x80, 0xff, 0x100, 0x1000, 0x7fff, 0x8000, 0xffff, 0x10000, 0xffffff, 0x10000000,
  0x3fffffff, 0x7f7fffff, 0x7fc00000, 0x7fffffff, 0x80000000, 0xfffffff0, 0xfffffffe, 0xffffffff,
];
const ODD_TEXTS = [
  ...'"\'\\/,;:=#*?()[]{}<>!|-.%\t\r\n\0\ufeffİ한😀',
  ...['\r\n', '""', '..', '1e999', '-0', '99999999999', '0x', 'NaN', '__proto__', 'constructor', ' OR ', ' NOT '],
].map((text) => utf8(text));

/** Headers and directories lie at the ends, where evenly spread damage would seldom fall. */
function placeIn({ length }: Bytes, random: Random): number {
  const near = random(Math.min(length, 32 << random(4)));
  return pick([near, length - 1 - near, random(length), random(length)], random);
}

const spliced = (bytes: Bytes, at: number, removed: number, added: Uint8Array): Bytes =>
  concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);

function somePiece(bytes: Bytes, random: Random): Bytes {
  const start = random(bytes.length);
  return bytes.slice(start, start + 1 + random(4 << random(5)));
}

const changeNumber: Mutation = (bytes, near, random) => {
  const width = pick([2, 4, 4], random);
  const at = random(2) ? near : near - (near % width);
  if (at + width > bytes.length) return;
  const [view, littleEndian] = [viewOf(bytes), random(8) > 0];
  const old = width === 2 ? view.getUint16(at, littleEndian) : view.getUint32(at, littleEndian);
  const odd = pick(ODD_NUMBERS, random);
  const value = pick([odd, odd, old + random(17) - 8, old * 2, random(bytes.length + 2)], random);
  if (width === 2) view.setUint16(at, value, littleEndian);
  else view.setUint32(at, value, littleEndian);
};

/** These leave every offset true, so that a reader gets further. */
const IN_PLACE: Mutation[] = [
  changeNumber,
  changeNumber,
  (bytes, at, random) => void (bytes[at] ^= 1 << random(8)),
  (bytes, at, random) => void (bytes[at] = random(256)),
  (bytes, at, random) => void bytes.fill(pick([0, 0xff], random), at, at + 1 + random(16)),
  (bytes, at, random) => bytes.set(somePiece(bytes, random).subarray(0, bytes.length - at), at),
];

const RESIZING: Mutation[] = [
  (bytes, at) => bytes.slice(0, at),
  (bytes, at, random) => spliced(bytes, at, 1 + random(16), new Uint8Array()),
  (bytes, at, random) => spliced(bytes, at, 0, concat(Array(1 << random(6)).fill(somePiece(bytes, random)))),
  (bytes, at, random) => spliced(bytes, at, random(2), pick(ODD_TEXTS, random)),
];

/** A copy with one to eight changes. */
export function mutate(original: Bytes, random: Random, isText = false): Bytes {
  let bytes = original.slice();
  for (let count = 1 + random(1 << random(4)); count > 0 && bytes.length > 0; count--) {
    const resizes = random(10) < (isText ? 7 : 1);
    bytes = pick(resizes ? RESIZING : IN_PLACE, random)(bytes, placeIn(bytes, random), random) ?? bytes;
  }
  return bytes;
}
