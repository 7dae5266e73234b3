import { type Bytes, viewOf } from '../bytes/arrays';
import { damaged } from '../bytes/errors';
import { checkLimit, LIMITS } from '../bytes/limits';

export type DxtKind = 'DXT1' | 'DXT3' | 'DXT5';

const OPAQUE = 0xff000000;

const blockSize = (kind: DxtKind): number => (kind === 'DXT1' ? 8 : 16);

export const dxtByteLength = (kind: DxtKind, width: number, height: number): number =>
  Math.ceil(width / 4) * Math.ceil(height / 4) * blockSize(kind);

/** Decodes S3TC blocks to R, G, B, A bytes, top row first. */
export function decodeDxt(kind: DxtKind, blocks: Uint8Array, width: number, height: number): Bytes {
  checkLimit('the number of pixels', width * height, LIMITS.pixels);
  const needed = dxtByteLength(kind, width, height);
  if (blocks.length < needed) {
    throw damaged(`${width} x ${height} pixels of ${kind} take ${needed} bytes, but there are only ${blocks.length}`);
  }
  const view = viewOf(blocks);
  const pixels = new Int32Array(width * height);
  const colours = new Int32Array(4);
  const alphas = new Int32Array(16);
  const size = blockSize(kind);
  let at = 0;
  for (let top = 0; top < height; top += 4) {
    const rows = Math.min(4, height - top);
    for (let left = 0; left < width; left += 4, at += size) {
      const columns = Math.min(4, width - left);
      if (kind === 'DXT3') readExplicitAlphas(blocks, at, alphas);
      else if (kind === 'DXT5') readGradedAlphas(view, at, alphas);
      readColours(view, at + size - 8, kind === 'DXT1', colours);
      const selectors = view.getInt32(at + size - 4, true);
      for (let row = 0; row < rows; row++) {
        const start = (top + row) * width + left;
        for (let column = 0, pixel = row * 4; column < columns; column++, pixel++) {
          pixels[start + column] = colours[(selectors >> (pixel * 2)) & 3] | alphas[pixel];
        }
      }
    }
  }
  return new Uint8Array(pixels.buffer);
}

const widen5 = (value: number): number => (value << 3) | (value >> 2);
const widen6 = (value: number): number => (value << 2) | (value >> 4);

/** The block's four colours. Only DXT1 puts alpha in them. */
function readColours(view: DataView, at: number, withAlpha: boolean, colours: Int32Array): void {
  const first = view.getUint16(at, true);
  const second = view.getUint16(at + 2, true);
  const red0 = widen5(first >> 11);
  const green0 = widen6((first >> 5) & 63);
  const blue0 = widen5(first & 31);
  const red1 = widen5(second >> 11);
  const green1 = widen6((second >> 5) & 63);
  const blue1 = widen5(second & 31);
  const alpha = withAlpha ? OPAQUE : 0;
  colours[0] = alpha | red0 | (green0 << 8) | (blue0 << 16);
  colours[1] = alpha | red1 | (green1 << 8) | (blue1 << 16);
  if (first > second || !withAlpha) {
    colours[2] = alpha | third(red0, red1) | (third(green0, green1) << 8) | (third(blue0, blue1) << 16);
    colours[3] = alpha | third(red1, red0) | (third(green1, green0) << 8) | (third(blue1, blue0) << 16);
  } else {
    colours[2] = alpha | ((red0 + red1) >> 1) | (((green0 + green1) >> 1) << 8) | (((blue0 + blue1) >> 1) << 16);
    colours[3] = 0;
  }
}

const third = (near: number, far: number): number => ((2 * near + far) / 3) | 0;

function readExplicitAlphas(blocks: Uint8Array, at: number, alphas: Int32Array): void {
  for (let pair = 0; pair < 8; pair++) {
    alphas[pair * 2] = ((blocks[at + pair] & 15) * 17) << 24;
    alphas[pair * 2 + 1] = ((blocks[at + pair] >> 4) * 17) << 24;
  }
}

const grades = new Int32Array(8);

function readGradedAlphas(view: DataView, at: number, alphas: Int32Array): void {
  const first = view.getUint8(at);
  const second = view.getUint8(at + 1);
  grades[0] = first;
  grades[1] = second;
  if (first > second) {
    for (let step = 1; step < 7; step++) grades[step + 1] = ((7 - step) * first + step * second) / 7;
  } else {
    for (let step = 1; step < 5; step++) grades[step + 1] = ((5 - step) * first + step * second) / 5;
    grades[6] = 0;
    grades[7] = 255;
  }
  const upperHalf = view.getInt32(at + 2, true);
  const lowerHalf = view.getInt32(at + 5, true);
  for (let pixel = 0; pixel < 8; pixel++) {
    alphas[pixel] = grades[(upperHalf >> (pixel * 3)) & 7] << 24;
    alphas[pixel + 8] = grades[(lowerHalf >> (pixel * 3)) & 7] << 24;
  }
}
