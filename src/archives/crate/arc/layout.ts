import type { Bytes } from '../../../bytes/arrays';
import { Layout } from '../../../bytes/layout';
import { KiB } from '../../../bytes/limits';
import type { EntryPlan } from '../../../model/archive';

export const HEADER = new Layout('the ARC header', {
  signature: 4,
  version: 'u32',
  entryCount: 'u32',
  partCount: 'u32',
  partTableLength: 'u32',
  nameTableLength: 'u32',
  partTableOffset: 'u32',
});

export const PART = new Layout('the part table', { offset: 'u32', storedLength: 'u32', originalLength: 'u32' });

export const ENTRY = new Layout('the entry table', {
  kind: 'u32',
  offset: 'u32',
  storedLength: 'u32',
  originalLength: 'u32',
  checksum: 'u32',
  fileTime: 'u64',
  partCount: 'u32',
  firstPart: 'u32',
  nameLength: 'u32',
  nameOffset: 'u32',
});

export type ArcRow = ReturnType<typeof ENTRY.read>;

export const Kind = { deleted: 0, stored: 1, inParts: 3 } as const;

/** The header is padded to this size. */
export const DATA_OFFSET = 2 * KiB;
export const PART_SIZE = 256 * KiB;
export const CODE_PAGE = 'windows-1252';

export const VARIETIES = [
  { id: 'arc-grim-dawn', game: 'grim-dawn', kind: 'Grim Dawn ARC', version: 3, codec: 'LZ4' },
  { id: 'arc-titan-quest', game: 'titan-quest', kind: 'Titan Quest ARC', version: 1, codec: 'zlib' },
] as const;
export type ArcVariety = (typeof VARIETIES)[number];

export interface ArcPlan extends EntryPlan {
  kind: number;
  firstPart: number;
  partCount: number;
}

export interface ArcShared {
  codec: ArcVariety['codec'];
  partTable: Bytes;
}
