import { execFileSync } from 'node:child_process';
import { deflateSync } from 'node:zlib';
import type { NewFile } from '../../samples/write';
import { PKWARE, ZLIB } from '../../src/archives/mpq/writing/recipe';
import { sha256 } from '../../src/testing/corpus';
import { writeMpq } from '../../src/testing/writers';
import { cachedInput } from './cache';
import { contents } from './content';

const FILE_COUNT = 20_000;
const BZIP2_METHOD = 0x10;

const PACKERS = {
  zlib: { ...ZLIB, pack: (sector: Uint8Array) => deflateSync(sector) },
  PKWARE,
  // Rummage only reads bzip2, so this needs the program.
  bzip2: { method: BZIP2_METHOD, pack: (sector: Uint8Array) => execFileSync('bzip2', ['-c'], { input: sector }) },
};

export type MpqCodec = keyof typeof PACKERS;

export const mpqPath = (index: number): string =>
  `${['World', 'Interface', 'Creature', 'Sound', 'Item'][index % 5]}/Zone${(index >> 4) % 61}/Piece${(index * 7919) % 1_000_003}.dat`;

/** 20,000 files in 4 KiB sectors: 250 MB unpacked. */
export function bigMpq(codec: MpqCodec): Promise<string> {
  return cachedInput(`files-${codec}.mpq`, (target) => {
    const stock = contents(600, 24);
    const packed = new Map<string, Uint8Array | undefined>();
    const { method, pack } = PACKERS[codec];
    const packOnce = (sector: Uint8Array): Uint8Array | undefined => {
      const key = sha256(sector);
      if (!packed.has(key)) packed.set(key, pack(sector));
      return packed.get(key);
    };
    const files = Array.from(
      { length: FILE_COUNT },
      (_, index): NewFile => ({ path: mpqPath(index), bytes: stock[index % stock.length] }),
    );
    return writeMpq(target, files, { packer: { ...ZLIB, method, pack: packOnce } });
  });
}
