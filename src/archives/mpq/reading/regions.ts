import { type Bytes, hasSignature } from '../../../bytes/arrays';
import { type Region, regionsTouching } from '../../../bytes/layout';
import { ALIGNMENT, BLOCK, HEADER, SLOT, USER_DATA, WARCRAFT_SIGNATURE } from '../common/layout';
import { placesOf, type TablePlace } from '../tables/header';
import type { MpqStorage } from './storage';

/** The tables' rows show their deciphered values. */
export async function regionsOf(
  { located, shared, source }: MpqStorage,
  start: number,
  end: number,
): Promise<Region[]> {
  const { container } = shared;
  // In the other containers, the file's bytes are not the archive's.
  if (container && container.kind !== 'flat') return [];
  const { header, directory, userData } = located;
  const { base, bytes, tables } = header;
  const padded = new Uint8Array(HEADER.size);
  padded.set(bytes);

  const regions: Region[] = [
    { offset: base, length: bytes.length, label: 'header' },
    ...HEADER.regions(padded, base).filter(({ offset }) => offset < base + bytes.length),
    ...placesOf(header).map(({ label, offset, storedSize }) => ({ label, offset, length: storedSize })),
  ];
  if (base >= ALIGNMENT && hasSignature(await source.read(0, WARCRAFT_SIGNATURE.length), WARCRAFT_SIGNATURE)) {
    regions.push({ offset: 0, length: ALIGNMENT, label: 'Warcraft III map header' });
  }
  if (userData) {
    const { offset, bytes: prefix } = userData;
    regions.push(...USER_DATA.regions(prefix, offset));
    regions.push({ offset: offset + USER_DATA.size, length: USER_DATA.read(prefix).usedSize, label: 'user data' });
  }
  // A packed table's rows have no place in the file.
  const rowsOf = (layout: typeof SLOT | typeof BLOCK, { offset, storedSize }: TablePlace, table?: Bytes): Region[] =>
    table && storedSize >= table.length ? layout.rowRegions(table, offset, start, end) : [];
  const slots = rowsOf(SLOT, tables.hash, directory.plain?.hash);
  const blocks = rowsOf(BLOCK, tables.block, directory.plain?.block);
  return regionsTouching(regions.concat(slots, blocks), start, end);
}
