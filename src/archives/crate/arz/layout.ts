import type { ByteStrings } from '../../../bytes/byte-strings';
import { Layout } from '../../../bytes/layout';

export const HEADER = new Layout('the ARZ header', {
  version: 'u16',
  revision: 'u16',
  recordTableOffset: 'u32',
  recordTableLength: 'u32',
  recordCount: 'u32',
  stringTableOffset: 'u32',
  stringTableLength: 'u32',
});
export type ArzHeader = ReturnType<typeof HEADER.read>;

export const REVISION = 3;

/** A row of the record table is this, the class name, and one of the two tails. */
export const ROW_HEAD = new Layout('the record table', { pathStringId: 'u32', classNameLength: 'u32' });
const SIZED_TAIL = new Layout('the record table', {
  dataOffset: 'u32',
  storedLength: 'u32',
  unpackedLength: 'u32',
  fileTime: 'u64',
});
const UNSIZED_TAIL = new Layout('the record table', { dataOffset: 'u32', storedLength: 'u32', fileTime: 'u64' });

/** Four Adler-32 sums. */
export const FOOTER = new Layout('the footer', {
  fileSum: 'u32',
  stringTableSum: 'u32',
  recordDataSum: 'u32',
  recordTableSum: 'u32',
});

export const GRIM_DAWN = {
  id: 'arz-grim-dawn',
  game: 'grim-dawn',
  kind: 'Grim Dawn ARZ',
  version: 2,
  codec: 'LZ4',
  separator: '/',
  rowTail: SIZED_TAIL,
} as const;

export const TITAN_QUEST = {
  id: 'arz-titan-quest',
  game: 'titan-quest',
  kind: 'Titan Quest ARZ',
  version: 4,
  codec: 'zlib',
  separator: '\\',
  rowTail: UNSIZED_TAIL,
} as const;

export const VARIETIES = [GRIM_DAWN, TITAN_QUEST];
export type ArzVariety = typeof GRIM_DAWN | typeof TITAN_QUEST;

export const CODE_PAGE = 'windows-1252';

export interface ArzShared {
  codec: ArzVariety['codec'];
  strings: ByteStrings;
}

export const footerOffset = (header: ArzHeader): number => header.stringTableOffset + header.stringTableLength;
