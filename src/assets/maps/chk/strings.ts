import { type Bytes, NO_BYTES, viewOf } from '../../../bytes/arrays';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import type { Sections } from './sections';

/** Far more than the 65,535 that most sections can refer to. */
const MAX_STRINGS = 1_000_000;

export interface ScenarioStrings {
  /** Numbers start at 1. A number without a string gives an empty one. */
  at(number: number): Bytes;
  /** Each number that has a string, and whether that string lies where an editor puts them. */
  list(): { number: number; text: Bytes; isWhole: boolean }[];
}

/** Protected maps claim a false count, and let the strings overlap the offsets, which then read as junk. */
export function readStrings({ STRx, 'STR ': narrow }: Sections): ScenarioStrings {
  const section = STRx ?? narrow ?? NO_BYTES;
  const [view, size] = [viewOf(section), STRx ? 4 : 2];
  const wordAt = (index: number): number => {
    if ((index + 1) * size > section.length) return section.length;
    return STRx ? view.getUint32(index * size, true) : view.getUint16(index * size, true);
  };
  let total = 0;
  const at = (number: number): Bytes => {
    const rest = number === 0 ? NO_BYTES : section.subarray(wordAt(number));
    const text = rest.subarray(0, rest.indexOf(0) >>> 0);
    // Any number of offsets can point at one long string.
    checkLimit('the length of all strings', (total += text.length), LIMITS.assetBytes / 8);
    return text;
  };
  const list: ScenarioStrings['list'] = () => {
    const count = Math.max(0, Math.min(wordAt(0), Math.floor(section.length / size) - 1));
    checkLimit('the number of strings', count, MAX_STRINGS);
    return Array.from({ length: count }, (_, index) => {
      const [number, offset] = [index + 1, wordAt(index + 1)];
      return { number, text: at(number), isWhole: offset > number * size && section[offset - 1] === 0 };
    }).filter(({ text }) => text.length > 0);
  };
  return { at, list };
}
