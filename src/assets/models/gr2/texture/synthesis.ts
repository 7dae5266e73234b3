/** Shorter rows and columns are merged by the short filter. */
const LONG_FILTER_WIDTH = 6;
const LONG_FILTER_HEIGHT = 5;

/** One level of the inverse wavelet: four bands of `width` by `height` give a picture twice as wide and high. */
export function synthesize(
  coarse: Int16Array,
  [detailX, detailY, detailXY]: readonly Int16Array[],
  width: number,
  height: number,
): Int16Array {
  const long = width >= LONG_FILTER_WIDTH;
  const upper = mergeRows(coarse, detailX, width, height, long);
  const lower = mergeRows(detailY, detailXY, width, height, long);
  return mergeRows(upper, lower, height, width * 2, height >= LONG_FILTER_HEIGHT);
}

/** Merges each row of `coarse` with that of `detail` into a column, so that doing it twice ends upright. */
function mergeRows(coarse: Int16Array, detail: Int16Array, length: number, rows: number, long: boolean): Int16Array {
  const merged = new Int16Array(2 * length * rows);
  for (let row = 0; row < rows; row++) {
    const start = row * length;
    if (long) mergeLong(coarse, detail, start, length, merged, row, rows);
    else {
      for (let at = start, to = row; at < start + length; at++, to += 2 * rows) {
        merged[to] = halve(2 * coarse[at] + detail[at]);
        merged[to + rows] = halve(2 * coarse[at] - detail[at]);
      }
    }
  }
  return merged;
}

const halve = (value: number): number => ((value >= 0 ? value + 1 : value - 2) / 2) | 0;

/** A window of values slides along the row, which is mirrored at both ends. The taps are in 65536ths. */
function mergeLong(
  coarse: Int16Array,
  detail: Int16Array,
  start: number,
  length: number,
  merged: Int16Array,
  to: number,
  stride: number,
): void {
  const end = start + length;
  let coarseHere = coarse[start];
  let coarseNext = coarse[start + 1];
  let coarseBack = coarseNext;
  let detailHere = detail[start];
  let detailNext = detail[start + 1];
  let detailBack = detailHere;
  let detailFarBack = detailNext;
  for (let far = start + 2; far < end + 2; far++, to += 2 * stride) {
    const coarseFar = coarse[far < end ? far : 2 * end - 1 - far];
    const detailFar = detail[far < end ? far : 2 * end - 2 - far];
    merged[to] = round(
      51674 * coarseHere -
        2667 * (coarseBack + coarseNext) +
        24733 * (detailBack + detailHere) -
        1563 * (detailFarBack + detailNext),
    );
    merged[to + stride] = round(
      27400 * (coarseHere + coarseNext) -
        4230 * (coarseBack + coarseFar) -
        55882 * detailHere +
        7250 * (detailBack + detailNext) -
        2479 * (detailFarBack + detailFar),
    );
    coarseBack = coarseHere;
    coarseHere = coarseNext;
    coarseNext = coarseFar;
    detailFarBack = detailBack;
    detailBack = detailHere;
    detailHere = detailNext;
    detailNext = detailFar;
  }
}

/** To the nearest whole number; a half goes down. */
const round = (value: number): number => (value + 32767) >> 16;
