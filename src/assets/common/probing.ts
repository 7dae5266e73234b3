import { hasSignature } from '../../bytes/arrays';
import { decodeText } from '../../codecs/text';
import type { AssetCandidate } from '../../model/asset';
import { Bid } from '../../model/format';

/** A probe for files that start with one of `signatures`. */
export const startsWith =
  (...signatures: string[]) =>
  ({ head }: AssetCandidate): Bid =>
    signatures.some((signature) => hasSignature(head, signature)) ? Bid.certain : Bid.none;

/** Control characters other than tab, line ends, form feed, the DOS end mark and escape. */
// oxlint-disable-next-line no-control-regex
const CONTROLS = /[\x00-\x08\x0e-\x19\x1c-\x1f]/g;
const CONTROLS_TOLERATED = 0.01;

// Every text format asks about the same candidate in turn.
const openings = new WeakMap<AssetCandidate, string | undefined>();

/** The start of a text file, decoded well enough to see its punctuation; nothing for a binary file. */
export function openingText(candidate: AssetCandidate): string | undefined {
  if (!openings.has(candidate)) openings.set(candidate, readOpening(candidate));
  return openings.get(candidate);
}

function readOpening({ head }: AssetCandidate): string | undefined {
  let encoding = 'utf-8';
  if (hasSignature(head, '\xff\xfe')) encoding = 'utf-16le';
  else if (hasSignature(head, '\xfe\xff')) encoding = 'utf-16be';
  const decoded = decodeText(head, encoding);
  // Some games store a text with its terminator.
  const text = decoded.endsWith('\0') ? decoded.slice(0, -1) : decoded;
  const controls = text.match(CONTROLS)?.length ?? 0;
  return text.includes('\0') || controls > text.length * CONTROLS_TOLERATED ? undefined : text;
}

export const splitLines = (text: string): string[] => text.split(/\r\n?|\n/);

/** The whole lines at the start of a text file that are not blank. */
export function openingLines(candidate: AssetCandidate): string[] {
  const lines = splitLines(openingText(candidate) ?? '');
  if (candidate.size > candidate.head.length && lines.length > 1) lines.pop();
  return lines.filter((line) => line.trim() !== '');
}

export const shareOf = <Item>(items: readonly Item[], test: (item: Item) => boolean): number =>
  items.filter(test).length / Math.max(1, items.length);

/** The commonest number; of equally common ones, the greatest. */
export function commonest(numbers: Iterable<number>): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort(([a, countA], [b, countB]) => countB - countA || b - a)[0]?.[0] ?? 0;
}
