import { Layout } from '../../../bytes/layout';
import type { EntryPlan } from '../../../model/archive';

export const SIGNATURE = 'MPQ\x1a';
export const USER_DATA_SIGNATURE = 'MPQ\x1b';
export const WARCRAFT_SIGNATURE = 'HM3W';
/** Follows an archive that Blizzard has signed. */
export const STRONG_SIGNATURE = 'NGIS';

/** Headers stand at multiples of this, and sector sizes are counted in it. */
export const ALIGNMENT = 512;

export const USER_DATA = new Layout('the user data header', {
  signature: 4,
  reservedSize: 'u32',
  headerDistance: 'u32',
  usedSize: 'u32',
});

/** Each version adds members to the one before. */
export const HEADER = new Layout('the MPQ header', {
  signature: 4,
  headerSize: 'u32',
  archiveSize: 'u32',
  formatVersion: 'u16',
  sectorShift: 'u16',
  hashTablePosition: 'u32',
  blockTablePosition: 'u32',
  slotCount: 'u32',
  blockCount: 'u32',
  hiBlockTablePosition: 'u64',
  hashTablePositionHigh: 'u16',
  blockTablePositionHigh: 'u16',
  longArchiveSize: 'u64',
  betPosition: 'u64',
  hetPosition: 'u64',
  hashTableSize: 'u64',
  blockTableSize: 'u64',
  hiBlockTableSize: 'u64',
  hetSize: 'u64',
  betSize: 'u64',
  md5ChunkSize: 'u32',
  blockTableMd5: 16,
  hashTableMd5: 16,
  hiBlockTableMd5: 16,
  betMd5: 16,
  hetMd5: 16,
  headerMd5: 16,
});
export const HEADER_SIZES: Readonly<Record<number, number>> = { 1: 32, 2: 44, 3: 68, 4: HEADER.size };
export const MD5_SIZE = 16;

export const SLOT = new Layout('the hash table', {
  nameHashA: 'u32',
  nameHashB: 'u32',
  locale: 'u16',
  platform: 'u8',
  reserved: 'u8',
  blockIndex: 'u32',
});
export const FREE_SLOT = 0xffffffff;
export const DELETED_SLOT = 0xfffffffe;
/** The games multiply counts and indexes by 16 in 32 bits, so protectors fill the top four bits with junk. */
export const INDEX_MASK = 0x0fffffff;

export const BLOCK = new Layout('the block table', { position: 'u32', storedSize: 'u32', size: 'u32', flags: 'u32' });

export const PATCH_INFO = new Layout('the patch information', { length: 'u32', flags: 'u32', size: 'u32', md5: 16 });

export const Flag = {
  imploded: 0x100,
  compressed: 0x200,
  encrypted: 0x10000,
  fixedKey: 0x20000,
  patch: 0x100000,
  singleUnit: 0x1000000,
  deletion: 0x2000000,
  sectorChecksums: 0x4000000,
  exists: 0x80000000,
} as const;
export const PACKED = Flag.imploded | Flag.compressed;

/** The bits of a packed sector's first byte. `lzma` is a value of its own, not a combination. */
export const Method = {
  huffman: 0x01,
  zlib: 0x02,
  pkware: 0x08,
  bzip2: 0x10,
  lzma: 0x12,
  sparse: 0x20,
  adpcmMono: 0x40,
  adpcmStereo: 0x80,
} as const;

export const Special = {
  listfile: '(listfile)',
  attributes: '(attributes)',
  signature: '(signature)',
  patchMetadata: '(patch_metadata)',
  userData: '(user data)',
} as const;

/** These describe the archive that they are in, so they are never taken over into another. */
export const GENERATED_FILES: readonly string[] = [Special.listfile, Special.attributes, Special.signature];

/** The bits of `(attributes)` that say which arrays it holds. */
export const Attribute = { crc32: 1, time: 2, md5: 4, isPatch: 8 } as const;
export const ATTRIBUTES_HEADER = new Layout('the (attributes) file', { version: 'u32', arrays: 'u32' });
export const ATTRIBUTES_VERSION = 100;

export interface MpqPlan extends EntryPlan {
  /** As the block table states it, which in a protected map may be anything. */
  storedSize: number;
  flags: number;
  /** Of an encrypted entry whose name is known. */
  key?: number;
  /** How many bytes that its sectors fall short by may be filled with zeros. At 0, sectors must fit exactly. */
  fillAllowance: number;
}

/** A wrapping around the whole archive. `size` is that of what it holds. */
export type MpqContainer =
  | { kind: 'flat' | 'partial'; size: number; blockSize: number }
  | { kind: 'block'; size: number }
  | { kind: 'MPQE'; size: number; key: string };

export interface MpqShared {
  sectorSize: number;
  /** In version 1, sums of positions wrap at 4 GiB, which lets data lie before the header. */
  wraps: boolean;
  /** 0 where stored bytes are not followed by their MD5s. */
  md5ChunkSize: number;
  /** The StarCraft beta gives two of the method bits another meaning. */
  isStarCraftBeta: boolean;
  container?: MpqContainer;
}

export const offsetFrom = (start: number, distance: number, wraps: boolean): number =>
  wraps ? (start + distance) % 2 ** 32 : start + distance;
