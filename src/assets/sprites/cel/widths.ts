// A CEL or CL2 stores neither width nor height. The game has them in its code, and here they are worked out from the runs.

import { invalid } from '../../../bytes/errors';
import { type Coding, countPixels, dataLength, ROWS_PER_OFFSET, runLength } from './layout';
import type { StoredFrame } from './read';

/** The widths that the game gives to a CL2, the commonest first. */
const USUAL_CL2_WIDTHS = [96, 128, 160, 64];
/** Wider than the game's screen, and any mod's. */
const MAX_WIDTH = 4096;

const greatestCommonDivisor = (a: number, b: number): number => (b ? greatestCommonDivisor(b, a % b) : a);

/** The widths that divide all of `counts`, the smallest first. */
export function divisorsOf(counts: readonly number[]): number[] {
  const common = counts.reduce(greatestCommonDivisor, 0);
  const widths: number[] = [];
  for (let width = 1; width <= Math.min(common || 1, MAX_WIDTH); width++) if (common % width === 0) widths.push(width);
  return widths;
}

function widthByHeader({ runs, row32, pixelCount }: StoredFrame, coding: Coding): number | undefined {
  const width = row32 && countPixels(runs, 0, row32, coding) / ROWS_PER_OFFSET;
  return width && Number.isInteger(width) && pixelCount % width === 0 ? width : undefined;
}

/** Whether no run crosses the end of a row. In a CL2 a transparent run may. */
export function fitsWidth({ runs, pixelCount }: StoredFrame, width: number, coding: Coding): boolean {
  for (let at = 0, position = 0; at < runs.length; at += 1 + dataLength(runs[at], coding)) {
    const length = runLength(runs[at], coding);
    if ((position % width) + length > width && (coding === 'cel' || runs[at] >= 0x80)) return false;
    position += length;
  }
  return pixelCount % width === 0;
}

/** A CEL splits a run only at the end of a row or at the greatest length, so the width divides every other split. */
function splitsOf({ runs, pixelCount }: StoredFrame): number {
  let common = pixelCount;
  for (let at = 0, position = 0; at < runs.length;) {
    const code = runs[at];
    position += runLength(code, 'cel');
    at += 1 + dataLength(code, 'cel');
    const isSplit = at < runs.length && code !== 0x7f && code !== 0x80 && code >> 7 === runs[at] >> 7;
    if (isSplit) common = greatestCommonDivisor(common, position);
  }
  return common;
}

function widthByRuns(frames: readonly StoredFrame[], coding: Coding): number | undefined {
  const candidates =
    coding === 'cel'
      ? divisorsOf(frames.map(splitsOf))
      : [...USUAL_CL2_WIDTHS, ...divisorsOf(frames.map(({ pixelCount }) => pixelCount))];
  return candidates.find((width) => frames.every((frame) => fitsWidth(frame, width, coding)));
}

/** Gives the width of any of a file's `frames`. */
export function widthFinder(frames: readonly StoredFrame[], coding: Coding): (frame: StoredFrame) => number {
  let common: number | undefined;
  for (const frame of frames) common ??= widthByHeader(frame, coding);
  common ??= widthByRuns(frames, coding);
  return (frame) => {
    const shared = common && frame.pixelCount % common === 0 ? common : undefined;
    const width = widthByHeader(frame, coding) ?? shared ?? widthByRuns([frame], coding);
    if (!width)
      throw invalid('the width of a frame is not stored, and none fits its pixels. Give it with the setting "width"');
    return width;
  };
}
