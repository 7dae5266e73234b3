import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged } from '../../../bytes/errors';
import type { Region } from '../../../bytes/layout';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import type { ByteSource } from '../../../bytes/source';
import type { GrfIndex } from '../common/archive';
import { swapNibbles } from '../common/des';
import { GrfDirectory } from '../common/directory';
import { ALPHA_ROW, ALPHA_TRAILER, ALPHA_VERSION, AlphaType, Flag, MAX_NAME_LENGTH } from '../common/layout';

// The alpha GRF and the PAK of Arcturus have no header. A GRF swaps the halves of its count and the nibbles of its names.

const SHORTEST_ROW = ALPHA_ROW.size + 1;

export const swapHalves = (count: number): number => ((count << 16) | (count >>> 16)) >>> 0;

interface Trailer {
  bytes: Bytes;
  listOffset: number;
  listLength: number;
  entryCount: number;
}

/** The end of the file, if it describes a list that would fit. */
export async function findAlphaTrailer(source: ByteSource): Promise<Trailer | undefined> {
  const position = source.size - ALPHA_TRAILER.size;
  if (position < 0) return undefined;
  const bytes = await source.read(position, ALPHA_TRAILER.size);
  const { listOffset, entryCount, version } = ALPHA_TRAILER.read(bytes);
  const listLength = position - listOffset;
  const fits = (count: number): boolean =>
    listLength >= count * SHORTEST_ROW && listLength <= count * (SHORTEST_ROW + MAX_NAME_LENGTH);
  const isPlausible = version === ALPHA_VERSION && (fits(entryCount) || fits(swapHalves(entryCount)));
  return isPlausible ? { bytes, listOffset, listLength, entryCount } : undefined;
}

export async function readAlphaList(source: ByteSource, trailer: Trailer): Promise<GrfIndex> {
  const { listOffset, listLength, entryCount } = trailer;
  checkLimit('the size of the entry list', listLength, LIMITS.tableBytes);
  const list = new Uint8Array(await source.read(listOffset, listLength));
  const directory = new GrfDirectory(list, SHORTEST_ROW);

  let rows = 0;
  for (const cursor = new Cursor(list, 'the entry list'); cursor.remaining > 0; rows++) {
    const { nameLength, type, offset, packed, size } = ALPHA_ROW.read(list, cursor.skip(ALPHA_ROW.size));
    const nameStart = cursor.skip(nameLength + 1);
    if (type === AlphaType.stored) directory.add(nameStart, nameLength, 0, offset, size, size);
    else if (type === AlphaType.lzss) directory.add(nameStart, nameLength, Flag.file | Flag.lzss, offset, packed, size);
    else if (type !== AlphaType.directory) {
      throw damaged(`entry ${rows + 1} of the list has type ${type}, where 0, 1 or 2 was expected`);
    }
  }

  const isGrf = rows === swapHalves(entryCount);
  if (!isGrf && rows !== entryCount) {
    throw damaged(`the entry list holds ${rows} entries, which is not the count at the end of the file`);
  }
  if (isGrf) {
    const { starts, lengths } = directory.toEntries().names;
    for (const [entry, start] of starts.entries()) swapNibbles(list.subarray(start, start + lengths[entry]));
  }
  return {
    kind: isGrf ? 'GRF alpha' : 'Arcturus PAK',
    directory,
    warnings: [],
    facts: [{ label: 'Entry list', number: listOffset, unit: 'offset' }],
    regions: [
      { offset: listOffset, length: listLength, label: 'entry list' },
      ...ALPHA_TRAILER.regions(trailer.bytes, listOffset + listLength),
    ],
    rows: { position: listOffset, regionsAround: (nameStart) => rowRegions(list, nameStart, listOffset) },
  };
}

function rowRegions(list: Bytes, nameStart: number, position: number): Region[] {
  const rowStart = nameStart - ALPHA_ROW.size;
  return [
    ...ALPHA_ROW.regions(list.subarray(rowStart), position + rowStart),
    { offset: position + nameStart, length: ALPHA_ROW.read(list, rowStart).nameLength + 1, label: 'name' },
  ];
}
