import type { Bytes } from '../../../bytes/arrays';
import { Layout } from '../../../bytes/layout';
import type { EntryPlan } from '../../../model/archive';

export const CODE_PAGE = 'euc-kr';

export const SIGNATURE = 'Master of Magic';
export const WIDE_SIGNATURE = 'Event Horizon\0';

export const VERSIONS = [0x101, 0x102, 0x103, 0x200, 0x300];
/** The first version whose table is a zlib stream. */
export const PACKED_TABLE_VERSION = 0x200;
/** The version with 64-bit offsets. */
export const WIDE_VERSION = 0x300;

/** All offsets count from the end of the header. */
export const HEADER = new Layout('the GRF header', {
  signature: 16,
  filler: 14,
  tableOffset: 'u32',
  seed: 'u32',
  biasedCount: 'u32',
  version: 'u32',
});
/** What is added to the entry count, besides the seed. */
export const COUNT_BIAS = 7;

export const WIDE_HEADER = new Layout('the GRF header', {
  signature: 16,
  filler: 14,
  tableOffset: 'u64',
  entryCount: 'u32',
  version: 'u32',
});

export const TABLE_HEAD = new Layout('the file table', { packedLength: 'u32', unpackedLength: 'u32' });
export const WIDE_TABLE_HEAD = new Layout('the file table', {
  keyBlockLength: 'u32',
  packedLength: 'u32',
  unpackedLength: 'u32',
});

/** What follows each name. Up to 0x103 the first two members are biased. */
const ROW_START = { packed: 'u32', aligned: 'u32', size: 'u32', flags: 'u8' } as const;
export const ROW = new Layout('the file table', { ...ROW_START, offset: 'u32' });
export const WIDE_ROW = new Layout('the file table', { ...ROW_START, offset: 'u64' });

/** Up to 0x103 this precedes each name. The length also counts the junk and a gap after the name. */
export const OLD_NAME_HEAD = new Layout('the file table', { paddedNameLength: 'u32', junk: 2 });
export const OLD_NAME_GAP = 4;
export const OLD_NAME_PADDING = 2 + OLD_NAME_GAP;
export const OLD_PACKED_BIAS = 715;
export const OLD_ALIGNED_BIAS = 37579;

export const ALPHA_TRAILER = new Layout('the trailer', { listOffset: 'u32', entryCount: 'u32', version: 'u8' });
export const ALPHA_VERSION = 0x12;
export const ALPHA_ROW = new Layout('the entry list', {
  nameLength: 'u8',
  type: 'u8',
  offset: 'u32',
  packed: 'u32',
  size: 'u32',
});
export const AlphaType = { stored: 0, lzss: 1, directory: 2 } as const;

export const MAX_NAME_LENGTH = 255;

/** The list of sums that a THOR may carry. */
export const INTEGRITY_NAME = 'data.integrity';

/** The flags of 0x200, which the entries of the other varieties are translated to. `lzss` is never stored. */
export const Flag = { file: 1, mixedDes: 2, headerDes: 4, deletion: 0x10, protected: 0x80, lzss: 0x100 } as const;
export const DES_FLAGS = Flag.mixedDes | Flag.headerDes;

export interface GrfPlan extends EntryPlan {
  /** The length of the stream. Under DES `length` also counts its padding. */
  packed: number;
  flags: number;
  /** Only where `packed` equals `size`: the entries around it, which tell whether it is stored or locked. */
  neighbours?: GrfPlan[];
}

export interface GrfShared {
  /** Whether the archive shows signs of a server's key. */
  hasLocks: boolean;
  key?: Bytes;
}
