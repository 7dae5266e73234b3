export const BLOCK_SIDE = 8;
export const JPEG_BLOCK_SIZE = BLOCK_SIDE * BLOCK_SIDE;

/** Where each coefficient, in stored order, lies in its block. */
export const ZIGZAG = Uint8Array.from({ length: JPEG_BLOCK_SIZE }, (_, index) => index).sort((a, b) => {
  const diagonal = (index: number): number => (index >> 3) + (index & 7);
  return diagonal(a) - diagonal(b) || (diagonal(a) % 2 ? a - b : b - a);
});

/** One plane of a JPEG frame, as blocks of coefficients. */
export interface Component {
  id: number;
  /** Its blocks in each coding unit. */
  across: number;
  down: number;
  quantisation: number;
  blocksPerRow: number;
  coefficients: Int16Array;
}

const cosine = (sixteenths: number): number => Math.cos((sixteenths * Math.PI) / 16);
/** The transform of Arai, Agui and Nakajima leaves these factors to be applied with the quantisation. */
const SCALES = Array.from({ length: BLOCK_SIDE }, (_, index) => (index ? cosine(index) * Math.SQRT2 : 1));
const ROTATION = 2 * cosine(2);
const ROTATION_LESS = 2 * (cosine(2) - cosine(6));
const ROTATION_MORE = 2 * (cosine(2) + cosine(6));
const MID_GREY = 128;

const work = new Float64Array(JPEG_BLOCK_SIZE);

/** The samples of a component, in rows of `blocksPerRow` × 8. `steps` is its quantisation table in stored order. */
export function toSamples({ coefficients, blocksPerRow }: Component, steps: readonly number[]): Uint8ClampedArray {
  const factors = new Float64Array(JPEG_BLOCK_SIZE);
  ZIGZAG.forEach((at, index) => {
    factors[at] = (steps[index] * SCALES[at >> 3] * SCALES[at & 7]) / BLOCK_SIDE;
  });
  const samples = new Uint8ClampedArray(coefficients.length);
  const pairs = new Int32Array(coefficients.buffer);
  const stride = blocksPerRow * BLOCK_SIDE;
  for (let block = 0, start = 0; start < coefficients.length; block++, start += JPEG_BLOCK_SIZE) {
    let to = Math.floor(block / blocksPerRow) * stride * BLOCK_SIDE + (block % blocksPerRow) * BLOCK_SIDE;
    if (isFlat(pairs, start / 2) && coefficients[start + 1] === 0) {
      samples[to] = coefficients[start] * factors[0] + MID_GREY;
      const level = samples[to];
      for (let row = 0; row < BLOCK_SIDE; row++, to += stride) {
        for (let x = 0; x < BLOCK_SIDE; x++) samples[to + x] = level;
      }
      continue;
    }
    for (let at = 0; at < JPEG_BLOCK_SIZE; at++) work[at] = coefficients[start + at] * factors[at];
    work[0] += MID_GREY;
    transformLines(1, BLOCK_SIDE);
    transformLines(BLOCK_SIDE, 1);
    for (let row = 0; row < JPEG_BLOCK_SIZE; row += BLOCK_SIDE, to += stride) {
      for (let x = 0; x < BLOCK_SIDE; x++) samples[to + x] = work[row + x];
    }
  }
  return samples;
}

/** Whether all but the first pair of a block's coefficients are zero, as in most of an alpha plane. */
function isFlat(pairs: Int32Array, start: number): boolean {
  for (let at = start + 1; at < start + JPEG_BLOCK_SIZE / 2; at++) if (pairs[at] !== 0) return false;
  return true;
}

/** The inverse cosine transform of the columns or the rows of `work`, in place. */
function transformLines(lineStep: number, step: number): void {
  for (let at = 0; at < BLOCK_SIDE * lineStep; at += lineStep) {
    const sum04 = work[at] + work[at + 4 * step];
    const difference04 = work[at] - work[at + 4 * step];
    const sum26 = work[at + 2 * step] + work[at + 6 * step];
    const turned26 = (work[at + 2 * step] - work[at + 6 * step]) * Math.SQRT2 - sum26;
    const even0 = sum04 + sum26;
    const even1 = difference04 + turned26;
    const even2 = difference04 - turned26;
    const even3 = sum04 - sum26;

    const sum53 = work[at + 5 * step] + work[at + 3 * step];
    const difference53 = work[at + 5 * step] - work[at + 3 * step];
    const sum17 = work[at + step] + work[at + 7 * step];
    const difference17 = work[at + step] - work[at + 7 * step];
    const turned = (difference53 + difference17) * ROTATION;
    const odd0 = sum17 + sum53;
    const odd1 = turned - difference53 * ROTATION_MORE - odd0;
    const odd2 = (sum17 - sum53) * Math.SQRT2 - odd1;
    const odd3 = turned - difference17 * ROTATION_LESS - odd2;

    work[at] = even0 + odd0;
    work[at + step] = even1 + odd1;
    work[at + 2 * step] = even2 + odd2;
    work[at + 3 * step] = even3 + odd3;
    work[at + 4 * step] = even3 - odd3;
    work[at + 5 * step] = even2 - odd2;
    work[at + 6 * step] = even1 - odd1;
    work[at + 7 * step] = even0 - odd0;
  }
}
