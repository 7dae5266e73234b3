import type { Bytes } from '../../../../bytes/arrays';
import { BitCoder } from './bit-coder';
import { type BlockEnds, type BlockHeader, type BlockReader, unpackBlocks } from './blocks';
import { type Coder, decodeBelow, type SymbolModel } from './coder';

export const unpackOodle0 = (stored: Bytes, ends: BlockEnds): Bytes =>
  unpackBlocks(stored, ends, true, BitCoder, Oodle0Block);

class Oodle0Block implements BlockReader {
  private readonly alphabet: number;
  private readonly lowCount: number;
  private readonly literals: SymbolModel;
  private readonly lows: SymbolModel;
  private readonly highs: SymbolModel;

  constructor(
    private readonly coder: Coder,
    { alphabet, window, distinctLiterals, highField: distinctHighs }: BlockHeader,
  ) {
    this.alphabet = alphabet;
    this.lowCount = Math.min(4, window);
    this.literals = coder.newModel(distinctLiterals, alphabet);
    this.lows = coder.newModel(this.lowCount, this.lowCount);
    this.highs = coder.newModel(distinctHighs, (window >> 2) + 1);
  }

  literal(): number {
    return decodeBelow(this.coder, this.literals, this.alphabet);
  }

  distance(reach: number): number {
    const low = decodeBelow(this.coder, this.lows, this.lowCount);
    return 4 * decodeBelow(this.coder, this.highs, (reach >> 2) + 1) + low + 1;
  }
}
