import { type Bytes, equalBytes, viewOf } from '../../../bytes/arrays';
import { damaged, locked, type RummageError } from '../../../bytes/errors';
import { KiB } from '../../../bytes/limits';
import { type ByteSource, readExactly } from '../../../bytes/source';
import { decrypted, keysGiving } from '../common/cipher';
import { Flag, type MpqPlan, type MpqShared, offsetFrom, PACKED } from '../common/layout';

/** Where an entry's sectors lie, and the key that decrypts them. */
export interface SectorMap {
  sectorSize: number;
  /** Of the first sector. The others follow without gaps. */
  offset: number;
  /** How far after `offset` each sector starts, and the last one ends. Absent where they are not packed. */
  bounds?: Uint32Array;
  storedSize: number;
  /** Of the checksums, which follow the last sector. */
  checksumsSize: number;
  key?: number;
}

/** Counted from `offset`. */
export const sectorStart = ({ bounds, sectorSize, storedSize }: SectorMap, index: number): number =>
  bounds ? bounds[index] : Math.min(index * sectorSize, storedSize);

/** Only this much of a table is read to check it, since a decoy may claim a table of megabytes. */
const TABLE_START = 4 * KiB;
const KNOWN_START_LENGTH = 8;

/** The ways in which an entry can be read, the likeliest first. Only a recovered key can leave more than one. */
export async function mapSectors(source: ByteSource, plan: MpqPlan, shared: MpqShared): Promise<SectorMap[]> {
  const { flags, offset, size } = plan;
  const isSingleUnit = (flags & Flag.singleUnit) !== 0;
  if (flags & PACKED && !isSingleUnit) return readSectorTable(source, plan, shared);

  const storedSize = flags & PACKED ? plan.storedSize : size;
  const map: SectorMap = {
    sectorSize: isSingleUnit ? size : shared.sectorSize,
    offset,
    bounds: flags & PACKED ? Uint32Array.of(0, storedSize) : undefined,
    storedSize,
    checksumsSize: 0,
    key: plan.key,
  };
  // The cipher leaves anything shorter than a word alone.
  if (lacksKey(plan) && storedSize >= 4 && offset + storedSize <= source.size) {
    map.key = keyFromKnownStart(await source.read(offset, Math.min(storedSize, KNOWN_START_LENGTH)), size);
  }
  return [map];
}

const lacksKey = ({ flags, key }: MpqPlan): boolean => (flags & Flag.encrypted) !== 0 && key === undefined;

async function readSectorTable(source: ByteSource, plan: MpqPlan, shared: MpqShared): Promise<SectorMap[]> {
  const { sectorSize, wraps } = shared;
  const count = Math.ceil(plan.size / sectorSize);
  const boundsSize = (count + 1) * 4;
  const tableSize = boundsSize + (plan.flags & Flag.sectorChecksums ? 4 : 0);
  const start = await readExactly(source, plan.offset, Math.min(tableSize, TABLE_START), 'the sector table');

  const maps: SectorMap[] = [];
  for (const key of lacksKey(plan) ? keysFromTableSize(start, boundsSize) : [plan.key]) {
    const tableKey = key === undefined ? undefined : key - 1;
    let table = tableWords(start, tableKey);
    if (!risesInSteps(table, count, sectorSize)) continue;
    if (tableSize > TABLE_START) {
      const whole = await readExactly(source, plan.offset, tableSize, 'the sector table');
      table = tableWords(whole, tableKey);
      if (!risesInSteps(table, count, sectorSize)) continue;
    }
    const first = table[0];
    for (let index = 0; index < table.length; index++) table[index] -= first;
    const hasChecksums = tableSize > boundsSize && first === tableSize && table[count + 1] > table[count];
    const map = {
      sectorSize,
      offset: offsetFrom(plan.offset, first, wraps),
      bounds: table,
      storedSize: table[count],
      checksumsSize: hasChecksums ? table[count + 1] - table[count] : 0,
      key,
    };
    if (first + map.storedSize + map.checksumsSize === plan.storedSize) maps.unshift(map);
    else maps.push(map);
  }
  if (maps.length > 0) return maps;
  throw damaged(
    lacksKey(plan)
      ? 'it is encrypted under its unknown name, and no key gives a valid sector table. A listfile with its name may open it'
      : `its sector table is damaged: the offsets should rise by at most ${sectorSize} bytes each`,
  );
}

/** Word by word, because the usual table is tiny, and giving a tiny array a buffer of its own is slow. */
function tableWords(stored: Bytes, key: number | undefined): Uint32Array {
  const plain = viewOf(key === undefined ? stored : decrypted(stored, key));
  const words = new Uint32Array(stored.length >>> 2);
  for (let index = 0; index < words.length; index++) words[index] = plain.getUint32(index * 4, true);
  return words;
}

/** Differences wrap, since protectors put sectors before their table. */
function risesInSteps(table: Uint32Array, count: number, sectorSize: number): boolean {
  let total = 0;
  for (let index = Math.min(count, table.length - 1); index > 0; index--) {
    const step = (table[index] - table[index - 1]) >>> 0;
    if (step > sectorSize) return false;
    total += step;
  }
  return total < 2 ** 32;
}

/** A table's first word is its own size: with or without the word for the checksums, and sometimes padded. */
function keysFromTableSize(table: Bytes, boundsSize: number): number[] {
  return Array.from({ length: 8 }, (_, extra) => keysGiving(table, boundsSize + extra))
    .flat()
    .map((tableKey) => tableKey + 1);
}

const KNOWN_STARTS = [
  'MZ\x90\0\x03\0\0\0',
  '<?xml ve',
  'BLP1\0\0\0\0',
  'BLP1\x01\0\0\0',
  'BLP2\x01\0\0\0',
  'MDLXVERS',
  'DDS |\0\0\0',
  '\x89PNG\r\n\x1a\n',
  'MPQ\x1a \0\0\0',
  'HM3W\0\0\0\0',
  // A single unit packed with bzip2.
  '\x10BZh91AY',
];

function keyFromKnownStart(encrypted: Bytes, size: number): number {
  if (encrypted.length < KNOWN_START_LENGTH) throw needsName();
  const starts = ['RIFF\0\0\0\0', ...KNOWN_STARTS].map((text) => Uint8Array.from(text, (byte) => byte.charCodeAt(0)));
  viewOf(starts[0]).setUint32(4, size - KNOWN_START_LENGTH, true);
  for (const start of starts) {
    const keys = keysGiving(encrypted, viewOf(start).getInt32(0, true));
    const key = keys.find((candidate) => equalBytes(decrypted(encrypted, candidate), start));
    if (key !== undefined) return key;
  }
  throw needsName();
}

const needsName = (): RummageError =>
  locked('it is encrypted under its name, which is not known. Add a listfile that has the name');
