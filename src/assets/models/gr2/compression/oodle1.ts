import type { Bytes } from '../../../../bytes/arrays';
import { type BlockEnds, type BlockHeader, type BlockReader, unpackBlocks } from './blocks';
import { ByteCoder } from './byte-coder';
import { type Coder, decodeBelow, type SymbolModel } from './coder';

export const unpackOodle1 = (stored: Bytes, ends: BlockEnds, littleEndian: boolean): Bytes =>
  unpackBlocks(stored, ends, littleEndian, ByteCoder, Oodle1Block);

const middleCount = (reach: number): number => Math.min(256, (reach >> 2) + 1);

class Oodle1Block implements BlockReader {
  private readonly alphabet: number;
  private readonly lowCount: number;
  private readonly middleCount: number;
  /** One for each byte of a 32-bit word. */
  private readonly literals: SymbolModel[];
  private readonly lows: SymbolModel;
  private readonly highs: SymbolModel;
  /** By the high part. */
  private readonly middles: SymbolModel[] = [];

  constructor(
    private readonly coder: Coder,
    { alphabet, window, distinctLiterals, highField }: BlockHeader,
  ) {
    this.alphabet = alphabet;
    this.lowCount = Math.min(4, window + 1);
    this.middleCount = middleCount(window);
    this.literals = Array.from({ length: 4 }, () => coder.newModel(distinctLiterals, alphabet));
    this.lows = coder.newModel(this.lowCount, this.lowCount);
    const largestHigh = highField >> 10;
    this.highs = coder.newModel(largestHigh + 1, (window >> 10) + 1);
  }

  literal(position: number): number {
    return decodeBelow(this.coder, this.literals[position & 3], this.alphabet);
  }

  distance(reach: number): number {
    const { coder, middles } = this;
    const low = decodeBelow(coder, this.lows, this.lowCount);
    const high = decodeBelow(coder, this.highs, (reach >> 10) + 1);
    middles[high] ??= coder.newModel(this.middleCount, this.middleCount);
    return 1024 * high + 4 * decodeBelow(coder, middles[high], middleCount(reach)) + low + 1;
  }
}
