import { Layout } from '../../../bytes/layout';
import { GiB } from '../../../bytes/limits';

export const GZIP_HEADER = new Layout('the gzip header', {
  signature: 3,
  flags: 'u8',
  time: 'u32',
  extraFlags: 'u8',
  system: 'u8',
});
export const GZIP_TRAILER = new Layout('the gzip trailer', { checksum: 'u32', unpackedSize: 'u32' });

/** The name follows, and its length counts the zero that ends it. A file goes on with its size and its content. */
export const RECORD_HEAD = new Layout('a record', { type: 'u8', nameLength: 'u8' });
export const FILE_SIZE = new Layout('a record', { size: 'u32' });

/** The letters f, d and e. */
export const RecordType = { file: 0x66, directory: 0x64, end: 0x65 } as const;

export const MAX_NAME_LENGTH = 254;

/** Opening unpacks all of it to temporary storage. Real patches hold some hundred megabytes at most. */
export const MAX_UNPACKED_SIZE = 4 * GiB;
