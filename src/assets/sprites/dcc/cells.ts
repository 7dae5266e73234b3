import type { ImageBounds, IndexedImage } from '../indexed/images';
import type { BitStream } from './bits';

/** The bit streams of one direction. */
export interface Streams {
  /** A bit for each cell whose slot has been used: whether it is the same as before. */
  unchanged: BitStream;
  /** Four bits for each changed cell: which of its four colour codes are new. */
  masks: BitStream;
  /** A bit for each cell with new codes: whether they are in `raw` or in `codes`. */
  isRaw: BitStream;
  raw: BitStream;
  /** The steps between colour codes for all frames, and then the pixels for all frames. */
  codes: BitStream;
}

/** What the first pass finds out about each cell of a frame. */
export interface CellColours {
  /** Four codes, a byte each. */
  codes: Int32Array;
  isUnchanged: Uint8Array;
}

const SLOT_SIDE = 4;

/** Where a frame's cells start along one axis, and where the last ends. A last cell of one pixel joins the one before. */
function edgesOf(start: number, length: number): number[] {
  const edges = [start];
  for (let at = start - (start % SLOT_SIDE) + SLOT_SIDE; at < start + length - 1; at += SLOT_SIDE) edges.push(at);
  return length > 0 ? [...edges, start + length] : edges;
}

/** The canvas is a grid of slots. Each frame is cut into cells along that grid, and each cell builds on its slot's last. */
export class CellDecoder {
  private readonly slotsPerRow: number;
  private readonly slotCodes: Int32Array;
  private readonly slotIsUsed: Uint8Array;
  /** The width and height of each slot's latest cell, in one byte. */
  private readonly slotSizes: Uint8Array;
  private readonly newCodes = new Uint8Array(4);

  constructor(
    private readonly canvas: IndexedImage,
    private readonly streams: Streams,
    /** The pixel that each colour code stands for. */
    private readonly usedPixels: Uint16Array,
  ) {
    this.slotsPerRow = Math.ceil(canvas.width / SLOT_SIDE);
    const count = this.slotsPerRow * Math.ceil(canvas.height / SLOT_SIDE);
    this.slotCodes = new Int32Array(count);
    this.slotIsUsed = new Uint8Array(count);
    this.slotSizes = new Uint8Array(count);
  }

  private gridOf({ left, top, width, height }: ImageBounds): { columns: number[]; rows: number[] } {
    return { columns: edgesOf(left - this.canvas.left, width), rows: edgesOf(top - this.canvas.top, height) };
  }

  /** The first pass, which must be made for all frames before the second. */
  readColours(frame: ImageBounds): CellColours {
    const { unchanged, masks } = this.streams;
    const { columns, rows } = this.gridOf(frame);
    const count = (columns.length - 1) * (rows.length - 1);
    const [codes, isUnchanged] = [new Int32Array(count), new Uint8Array(count)];
    for (let row = 0, cell = 0; row < rows.length - 1; row++) {
      for (let column = 0; column < columns.length - 1; column++, cell++) {
        const slot = (rows[row] >> 2) * this.slotsPerRow + (columns[column] >> 2);
        if (this.slotIsUsed[slot] && unchanged.remaining > 0 && unchanged.small(1)) {
          isUnchanged[cell] = 1;
          continue;
        }
        codes[cell] = this.slotCodes[slot] = this.readCodes(
          this.slotIsUsed[slot] ? masks.small(4) : 0b1111,
          this.slotCodes[slot],
        );
        this.slotIsUsed[slot] = 1;
      }
    }
    return { codes, isUnchanged };
  }

  /** Replaces those of the four codes in `old` that `mask` names. */
  private readCodes(mask: number, old: number): number {
    const { newCodes, streams } = this;
    const wanted = (mask & 1) + ((mask >> 1) & 1) + ((mask >> 2) & 1) + (mask >> 3);
    const isRaw = wanted > 0 && streams.isRaw.remaining > 0 && streams.isRaw.small(1);
    let count = 0;
    for (let previous = 0; count < wanted; count++) {
      let code = previous;
      if (isRaw) code = streams.raw.small(8);
      else for (let step = 15; step === 15; code += step) step = streams.codes.small(4);
      // A repeated code ends the list.
      if (code === previous) break;
      newCodes[count] = previous = code;
    }
    let codes = 0;
    for (let place = 0; place < 4; place++) {
      if (!(mask & (1 << place))) codes |= old & (0xff << (place * 8));
      else if (count > 0) codes |= newCodes[--count] << (place * 8);
    }
    return codes;
  }

  /** The second pass. */
  paint(frame: ImageBounds, { codes, isUnchanged }: CellColours): void {
    const { columns, rows } = this.gridOf(frame);
    const { pixels, width: stride } = this.canvas;
    const { usedPixels, streams } = this;
    for (let row = 0, cell = 0; row < rows.length - 1; row++) {
      for (let column = 0; column < columns.length - 1; column++, cell++) {
        const left = columns[column];
        const width = columns[column + 1] - left;
        const slot = (rows[row] >> 2) * this.slotsPerRow + (left >> 2);
        const size = width * 16 + rows[row + 1] - rows[row];
        const staysAsItIs = isUnchanged[cell] && this.slotSizes[slot] === size;
        this.slotSizes[slot] = size;
        if (staysAsItIs) continue;

        // A cell uses one, two or four of its codes, and the first that repeats tells which.
        const own = codes[cell];
        const repeats = own ^ (own >> 8);
        const bitsEach = (repeats & 0xff) === 0 ? 0 : (repeats & 0xff00) === 0 ? 1 : 2;
        for (let y = rows[row]; y < rows[row + 1]; y++) {
          for (let at = y * stride + left, end = at + width; at < end; at++) {
            const place = bitsEach && streams.codes.small(bitsEach);
            pixels[at] = isUnchanged[cell] ? 0 : usedPixels[(own >> (place * 8)) & 0xff];
          }
        }
      }
    }
  }
}
