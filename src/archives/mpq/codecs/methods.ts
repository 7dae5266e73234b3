import { type Bytes, hexNumber } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';
import { unpackLzma } from '../../../codecs/lzma';
import { inflateInto } from '../../../codecs/zlib';
import { Method } from '../common/layout';
import type { SectorDecoder, Unpacked } from './unpacked';

interface Stage {
  bit: number;
  name: string;
  load(): Promise<SectorDecoder>;
}

/** One method, or several in a row. */
interface Unpacker {
  name: string;
  unpack: SectorDecoder;
}

/** No filter, the properties byte, the dictionary's size and the content's. */
const LZMA_HEADER_SIZE = 14;

const LZMA: Stage = {
  bit: Method.lzma,
  name: 'LZMA',
  async load() {
    return async (packed, output) => {
      if (packed[0] !== 0) return { end: 'damaged', written: 0 };
      const bytes = await unpackLzma(packed[1], packed.subarray(LZMA_HEADER_SIZE), output.length);
      output.set(bytes);
      return { end: bytes.length < output.length ? 'cut' : 'complete', written: bytes.length };
    };
  },
};
const PKWARE: Stage = { bit: Method.pkware, name: 'PKWARE', load: async () => (await import('./pkware')).explode };
const HUFFMAN: Stage = {
  bit: Method.huffman,
  name: 'Huffman',
  load: async () => (await import('./huffman')).unpackHuffman,
};

const adpcm = (bit: number, channels: number, variety: 'unpackAdpcm' | 'unpackBetaAdpcm'): Stage => ({
  bit,
  name: channels === 1 ? 'ADPCM mono' : 'ADPCM stereo',
  async load() {
    const unpack = (await import('./adpcm'))[variety];
    return (packed, output) => unpack(packed, output, channels);
  },
});

/** In the order in which they are undone. */
const STAGES: Stage[] = [
  { bit: Method.bzip2, name: 'bzip2', load: async () => (await import('../../../codecs/bzip2')).unpackBzip2 },
  PKWARE,
  { bit: Method.zlib, name: 'zlib', load: async () => inflateInto },
  HUFFMAN,
  adpcm(Method.adpcmStereo, 2, 'unpackAdpcm'),
  adpcm(Method.adpcmMono, 1, 'unpackAdpcm'),
  { bit: Method.sparse, name: 'sparse', load: async () => (await import('./sparse')).unpackSparse },
];
const BETA_STAGES = [PKWARE, HUFFMAN, adpcm(0x10, 1, 'unpackBetaAdpcm'), adpcm(0x20, 2, 'unpackBetaAdpcm')];

/** The unpackers for each value of a sector's first byte. A codec's code is fetched when a sector first needs it. */
class Methods {
  readonly loaded: (Unpacker | undefined)[] = Array.from({ length: 256 });

  constructor(private readonly stages: readonly Stage[]) {}

  async load(mask: number): Promise<Unpacker> {
    const stages = mask === Method.lzma ? [LZMA] : this.stages.filter(({ bit }) => mask & bit);
    if (mask === 0 || stages.reduce((bits, { bit }) => bits | bit, 0) !== mask) {
      throw damaged(`a sector starts with ${hexNumber(mask, 2)}, which names no packing method`);
    }
    const codecs = await Promise.all(stages.map((stage) => stage.load()));
    this.loaded[mask] = { name: stages.map(({ name }) => name).join(' + '), unpack: codecs.reduce(chain) };
    return this.loaded[mask];
  }
}

function chain(first: SectorDecoder, second: SectorDecoder): SectorDecoder {
  return async (packed: Bytes, output: Bytes): Promise<Unpacked> => {
    const between = new Uint8Array(output.length);
    const { end, written } = await first(packed, between);
    if (end === 'damaged') return { end, written: 0 };
    const result = await second(between.subarray(0, written), output);
    return result.end === 'complete' ? { end, written: result.written } : result;
  };
}

export const METHODS = new Methods(STAGES);
export const BETA_METHODS = new Methods(BETA_STAGES);

/** No real data unpacks further than this, but for the odd run of zeros that `ALWAYS_PLAUSIBLE` covers. */
const MAX_EXPANSION = 8192;
const ALWAYS_PLAUSIBLE = 2 ** 24;

/** Refuses a stated size before anything is allocated for it. */
export function checkExpansion(storedSize: number, size: number): void {
  if (size > ALWAYS_PLAUSIBLE + storedSize * MAX_EXPANSION) {
    throw damaged(`${storedSize} stored bytes cannot hold the stated ${size} bytes`);
  }
}

/** A table of `size` bytes, which is packed like a sector if it is stored in fewer. */
export async function unpackTable(stored: Bytes, size: number, what: string): Promise<Bytes> {
  if (stored.length >= size) return stored.subarray(0, size);
  checkExpansion(stored.length, size);
  const table = new Uint8Array(size);
  const problem = damaged(`${what} is stored in ${stored.length} bytes, which do not unpack to the stated ${size}`);
  const { unpack } = await METHODS.load(stored[0] ?? 0).catch(() => Promise.reject(problem));
  const { end, written } = await unpack(stored.subarray(1), table);
  if (end !== 'complete' || written < size) throw problem;
  return table;
}
