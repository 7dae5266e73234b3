import { damaged } from '../../../bytes/errors';
import type { HuffmanTable, ScanBits } from './bits';
import { BLOCK_SIDE, type Component, JPEG_BLOCK_SIZE, ZIGZAG } from './blocks';

export interface JpegFrame {
  width: number;
  height: number;
  progressive: boolean;
  /** The size of a coding unit, in blocks of full resolution. */
  across: number;
  down: number;
  components: Component[];
}

export interface ScanPart {
  component: Component;
  dcTable: HuffmanTable | undefined;
  acTable: HuffmanTable | undefined;
  previousDc: number;
}

/** A pass over coefficients `first` to `last` of some components. It brings their bits from `shift` up, or one more bit. */
export interface Scan {
  parts: ScanPart[];
  first: number;
  last: number;
  shift: number;
  refines: boolean;
  restartInterval: number;
}

const LONGEST_RUN = 15;

/** Adds a scan's data to the coefficients of its components (ITU-T T.81, annexes F and G). */
export function readScan(bits: ScanBits, frame: JpegFrame, scan: Scan): void {
  const { parts, restartInterval } = scan;
  const reader = new BlockReader(bits, scan, frame.progressive);
  // A scan of one component goes block by block, and leaves out the blocks that only pad a unit.
  const alone = parts.length === 1 ? parts[0].component : undefined;
  const columns = Math.ceil((frame.width * (alone?.across ?? 1)) / frame.across / BLOCK_SIDE);
  const rows = Math.ceil((frame.height * (alone?.down ?? 1)) / frame.down / BLOCK_SIDE);
  for (let row = 0, unit = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, unit++) {
      if (restartInterval > 0 && unit > 0 && unit % restartInterval === 0) reader.restart();
      for (const part of parts) {
        const across = alone ? 1 : part.component.across;
        const down = alone ? 1 : part.component.down;
        for (let y = row * down; y < (row + 1) * down; y++) {
          for (let x = column * across; x < (column + 1) * across; x++) {
            reader.read(part, (y * part.component.blocksPerRow + x) * JPEG_BLOCK_SIZE);
          }
        }
      }
    }
    bits.checkEnd();
  }
}

function required(table: HuffmanTable | undefined): HuffmanTable {
  if (!table) throw damaged('a scan of the JPEG data uses a Huffman table that is not there');
  return table;
}

class BlockReader {
  /** How many blocks, from this one on, have no further new coefficients in this scan. */
  private finishedBlocks = 0;

  constructor(
    private readonly bits: ScanBits,
    private readonly scan: Scan,
    private readonly progressive: boolean,
  ) {}

  restart(): void {
    this.bits.restart();
    this.finishedBlocks = 0;
    for (const part of this.scan.parts) part.previousDc = 0;
  }

  read(part: ScanPart, block: number): void {
    const { bits } = this;
    const { first, last, shift, refines } = this.scan;
    const { coefficients } = part.component;
    if (first === 0 && refines) {
      coefficients[block] |= bits.read(1) << shift;
    } else if (first === 0) {
      part.previousDc += bits.signed(bits.symbol(required(part.dcTable)) & 15);
      coefficients[block] = part.previousDc << shift;
    }
    if (last === 0) return;
    if (refines) this.refineAc(required(part.acTable), coefficients, block);
    else if (this.finishedBlocks === 0) this.readAc(required(part.acTable), coefficients, block);
    if (this.finishedBlocks > 0) this.finishedBlocks--;
  }

  private readAc(table: HuffmanTable, coefficients: Int16Array, block: number): void {
    const { bits } = this;
    const { first, last, shift } = this.scan;
    for (let index = first || 1; index <= last; index++) {
      const symbol = bits.symbol(table);
      const zeros = symbol >> 4;
      const length = symbol & 15;
      if (length === 0 && zeros < LONGEST_RUN) {
        if (this.progressive) this.finishedBlocks = (1 << zeros) + bits.read(zeros);
        return;
      }
      index += zeros;
      const value = bits.signed(length);
      if (index <= last) coefficients[block + ZIGZAG[index]] = value << shift;
    }
  }

  private refineAc(table: HuffmanTable, coefficients: Int16Array, block: number): void {
    const { bits } = this;
    const { first, last, shift } = this.scan;
    const bit = 1 << shift;
    for (let index = first || 1; index <= last;) {
      let zeros = JPEG_BLOCK_SIZE;
      let value = 0;
      if (this.finishedBlocks === 0) {
        const symbol = bits.symbol(table);
        const run = symbol >> 4;
        if (symbol & 15) value = bits.read(1) ? bit : -bit;
        if (value !== 0 || run === LONGEST_RUN) zeros = run;
        else this.finishedBlocks = (1 << run) + bits.read(run);
      }
      // Each known coefficient on the way to the new one gets one more bit.
      while (index <= last) {
        const at = block + ZIGZAG[index++];
        const known = coefficients[at];
        if (known !== 0) {
          if (bits.read(1) && !(known & bit)) coefficients[at] += known > 0 ? bit : -bit;
        } else if (zeros-- === 0) {
          coefficients[at] = value;
          break;
        }
      }
    }
  }
}
