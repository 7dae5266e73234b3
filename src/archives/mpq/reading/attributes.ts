import { type Bytes, toHex } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { fileTimeToUnixMs } from '../../../bytes/file-time';
import { sumAsHex } from '../../../codecs/checksums';
import type { Checksum } from '../../../model/archive';
import { ATTRIBUTES_HEADER, ATTRIBUTES_VERSION, Attribute, MD5_SIZE, Special } from '../common/layout';
import { isIntact } from '../entries/entry';
import type { MpqStorage } from './storage';

/** What `(attributes)` records about each block. */
export interface MpqAttributes {
  /** In Unix milliseconds. */
  timeOf(block: number): number | undefined;
  checksumsOf(block: number): Checksum[];
}

/** The arrays in their order, with the size of an item. One bit per block for patches may follow. */
const ARRAYS = [
  [Attribute.crc32, 4],
  [Attribute.time, 8],
  [Attribute.md5, MD5_SIZE],
];
const MAX_BYTES_PER_BLOCK = 32;

const loaded = new WeakMap<MpqStorage, Promise<MpqAttributes | undefined>>();

/** Absent where the archive has none that fits its blocks. The games do not need it, so that is no error. */
export function attributesOf(storage: MpqStorage): Promise<MpqAttributes | undefined> {
  const attributes = loaded.get(storage) ?? readAttributes(storage);
  loaded.set(storage, attributes);
  return attributes;
}

async function readAttributes(storage: MpqStorage): Promise<MpqAttributes | undefined> {
  const entry = storage.names.ownerOf(Special.attributes);
  const blockCount = storage.located.directory.blocks.flags.length;
  if (entry === undefined || storage.sizeOf(entry) > ATTRIBUTES_HEADER.size + blockCount * MAX_BYTES_PER_BLOCK) {
    return undefined;
  }
  let attributes: MpqAttributes | undefined;
  await isIntact(async () => {
    attributes = parseAttributes(await storage.read(entry), blockCount);
  });
  return attributes;
}

function parseAttributes(bytes: Bytes, blockCount: number): MpqAttributes | undefined {
  const { version, arrays } = ATTRIBUTES_HEADER.read(bytes);
  const cursor = new Cursor(bytes, Special.attributes, ATTRIBUTES_HEADER.size);
  const itemSizes = ARRAYS.map(([bit, size]) => (arrays & bit ? size : 0));
  const bytesPerBlock = itemSizes.reduce((sum, size) => sum + size);
  // Some writers leave out the file's own block, and they differ over the patch bits.
  const count = [blockCount, blockCount - 1].find((items) => {
    const bitBytes = Math.ceil(items / 8);
    const rests = arrays & Attribute.isPatch ? [bitBytes, bitBytes - 1, 0, items * 4] : [0];
    return rests.includes(cursor.remaining - items * bytesPerBlock);
  });
  if (version !== ATTRIBUTES_VERSION || count === undefined) return undefined;

  const [crcAt, timeAt, md5At] = itemSizes.map((size) => {
    const array = cursor.bytes(size * count);
    /** Zeros stand for an item that was not recorded. */
    return (block: number): Cursor | undefined => {
      const item = array.subarray(block * size, (block + 1) * size);
      return item.some(Boolean) ? new Cursor(item, Special.attributes) : undefined;
    };
  });
  return {
    timeOf(block) {
      const ticks = timeAt(block)?.u64();
      return ticks && fileTimeToUnixMs(ticks);
    },
    checksumsOf(block) {
      const [crc, md5] = [crcAt(block), md5At(block)];
      const sums: Checksum[] = [];
      if (crc) sums.push({ algorithm: 'CRC-32', expected: sumAsHex(crc.u32()) });
      if (md5) sums.push({ algorithm: 'MD5', expected: toHex(md5.data) });
      return sums;
    },
  };
}
