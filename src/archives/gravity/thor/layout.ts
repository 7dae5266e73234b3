import { Layout } from '../../../bytes/layout';

/** The name of the GRF to patch follows, and then the part that the mode calls for. */
export const HEADER = new Layout('the THOR header', {
  signature: 24,
  mergesIntoGrf: 'u8',
  entryCount: 'u32',
  mode: 'u16',
  targetLength: 'u8',
});

export const Mode = { manyFiles: 0x30, oneFile: 0x21 } as const;

export const TABLE_PLACE = new Layout('the THOR header', { tableLength: 'u32', tableOffset: 'u32' });

/** The file's name and its stream follow. */
export const ONE_FILE = new Layout('the THOR header', { zero: 'u8', packed: 'u32', size: 'u32', nameLength: 'u8' });

/** A row is the length of the name, the name, a byte of flags and, unless it is a deletion, this. */
export const ROW_DATA = new Layout('the file table', { offset: 'u32', packed: 'u32', size: 'u32' });
export const DELETION_FLAG = 1;
/** A deletion of a path without a name. */
export const SHORTEST_ROW = 2;
