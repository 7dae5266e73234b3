import type { Bytes } from '../../../bytes/arrays';
import type { Checksum } from '../../../model/archive';
import { ZLIB_CODEC } from '../../../model/pack-codecs';
import type { Codec } from '../../../model/saving';
import { Method } from '../common/layout';
import { implode } from './implode';

export interface SectorPacker extends Codec {
  /** The byte that packed sectors start with: see `Method`. Without one, files are flagged as imploded. */
  method?: number;
}

export const ZLIB: SectorPacker = { method: Method.zlib, ...ZLIB_CODEC };
export const IMPLODED: SectorPacker = { id: 'pkware', pack: implode };
export const PKWARE: SectorPacker = { ...IMPLODED, method: Method.pkware };

/** How an archive is written. */
export interface Recipe {
  version: number;
  sectorSize: number;
  packer: SectorPacker;
  encrypted: boolean;
  /** Files up to this size are one piece, without sectors. */
  singleUnitLimit: number;
  sectorChecksums: boolean;
  /** The arrays of `(attributes)`, as bits of `Attribute`. 0 leaves the file out. */
  attributes: number;
  /** For version 4. */
  md5ChunkSize: number;
  /** Whether the tables have the fixed size and place of `DIABLO_SAVE`. */
  isDiabloSave?: boolean;
  /** A map or a campaign, which has a size limit of its own. */
  isWarcraftMap?: boolean;
}

export const DEFAULT_RECIPE: Recipe = {
  version: 1,
  sectorSize: 4096,
  packer: ZLIB,
  encrypted: false,
  singleUnitLimit: 0,
  sectorChecksums: false,
  attributes: 0,
  md5ChunkSize: 0,
};

/** What the tables know a file by. A nameless one has only the hash of the table that it came from. */
export interface FileId {
  name?: Bytes;
  classic?: Int32Array;
  jenkins?: Int32Array;
  /** The locale, and above it the platform. */
  variant: number;
  /** For a nameless file of the archive that is being edited: where it stays in the two tables. */
  kept?: { slot?: number; block: number };
}

/** A written file. `position` counts from the header. */
export interface WrittenBlock {
  id: FileId;
  position: number;
  storedSize: number;
  size: number;
  flags: number;
  /** In Unix milliseconds. */
  time?: number;
  sums: readonly Checksum[];
}

/** Rows by block index. A gap is a free block. */
export type WrittenBlocks = readonly (WrittenBlock | undefined)[];
