import { viewOf } from '../../../bytes/arrays';
import type { AssetCandidate } from '../../../model/asset';
import { Bid } from '../../../model/format';

export type Coding = 'cel' | 'cl2';

/** A frame's header is its own length, then the offsets of rows 32, 64, 96 and 128. */
export const FRAME_HEADER_SIZE = 10;
export const ROWS_PER_OFFSET = 32;
export const MAX_LISTS = 32;
/** In a CL2, the codes from 0x80 up to this one repeat a byte. */
const CL2_COPY = 0xbf;

/** How many pixels the run that starts with `code` has. */
export const runLength = (code: number, coding: Coding): number =>
  code < 0x80 ? code : (coding === 'cl2' && code < CL2_COPY ? CL2_COPY : 256) - code;

/** How many bytes follow `code`: none for a transparent run, one for a repeated index, or one for each pixel. */
export function dataLength(code: number, coding: Coding): number {
  if (coding === 'cel') return code < 0x80 ? code : 0;
  return code < 0x80 ? 0 : code < CL2_COPY ? 1 : 256 - code;
}

/** The pixels of the runs from `start` to `end`, or NaN if no run ends there. */
export function countPixels(bytes: Uint8Array, start: number, end: number, coding: Coding): number {
  let count = 0;
  let at = start;
  for (; at < end; at += 1 + dataLength(bytes[at], coding)) count += runLength(bytes[at], coding);
  return at === end ? count : Number.NaN;
}

/** There is no signature. The table of offsets marks both formats, and the coding that fits the first frame bids more. */
export function bidFor(coding: Coding, { head, size }: AssetCandidate): Bid {
  const word = (at: number): number => (at + 4 <= head.length ? viewOf(head).getUint32(at, true) : Number.NaN);
  const isOneList = word(4) === 8 + 4 * word(0) && (word(4) > head.length || word(word(4) - 4) === size);
  const list = isOneList ? 0 : word(0);
  const [count, start, end] = [word(list), list + word(list + 4), list + word(list + 8)];
  const isLists =
    list % 4 === 0 && list >= 8 && list <= 4 * MAX_LISTS && word(4) >= list + 8 + 4 * count && word(list - 4) < size;
  if (!((isOneList || isLists) && count > 0 && start >= list + 8 + 4 * count && start < end && end <= size))
    return Bid.none;

  const hasHeader = head[start] === FRAME_HEADER_SIZE && head[start + 1] === 0;
  if (!hasHeader) return coding === 'cel' || start >= head.length ? Bid.weak : Bid.none;
  const pixelsUpTo = (at: number): number =>
    at > head.length || at === start ? 0 : countPixels(head, start + FRAME_HEADER_SIZE, at, coding);
  const fits = pixelsUpTo(end) >= 0 && pixelsUpTo(start + (word(start + 2) & 0xffff)) % ROWS_PER_OFFSET === 0;
  return fits ? Bid.likely : Bid.weak;
}
