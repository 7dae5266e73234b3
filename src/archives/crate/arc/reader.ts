import { type Bytes, standalone } from '../../../bytes/arrays';
import { unsupported } from '../../../bytes/errors';
import { fileTimeToUnixMs } from '../../../bytes/file-time';
import { regionsTouching } from '../../../bytes/layout';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { windowOn } from '../../../bytes/source';
import { sumAsHex } from '../../../codecs/checksums';
import type { Archive, Fact } from '../../../model/archive';
import type { Entries } from '../../../model/entries';
import type { Candidate } from '../../../model/format';
import { nameLostEntries } from '../../../model/placeholders';
import { type ArcPlan, type ArcRow, type ArcShared, CODE_PAGE, ENTRY, HEADER, Kind, PART, VARIETIES } from './layout';

/** With what a saver needs to copy entries as they are. */
export interface ArcArchive extends Archive<ArcPlan, ArcShared> {
  rowOf(entry: number): ArcRow;
}

export async function openArc({ source, head }: Candidate): Promise<ArcArchive> {
  const { version, entryCount, partCount, partTableLength, nameTableLength, partTableOffset } = HEADER.read(head);
  const variety = VARIETIES.find((candidate) => candidate.version === version);
  if (!variety)
    throw unsupported(`the ARC has version ${version}, where 3 (Grim Dawn) or 1 (Titan Quest) was expected`);

  const entryTableStart = partTableLength + nameTableLength;
  const directory = windowOn(source, partTableOffset, entryTableStart + entryCount * ENTRY.size, 'the directory');
  checkLimit('the size of the directory', directory.size, LIMITS.tableBytes);
  checkLimit('the number of entries', entryCount, LIMITS.entries);
  const tables = await directory.read(0, directory.size);
  const partTable = standalone(tables.subarray(0, partTableLength));
  const entryTable = tables.subarray(entryTableStart);
  const { entries, warnings, rows } = listEntries(entryTable, tables.subarray(partTableLength, entryTableStart));
  const rowOf = (entry: number): ArcRow => ENTRY.read(entryTable, rows[entry] * ENTRY.size);

  return {
    rowOf,
    kind: variety.kind,
    game: variety.game,
    codePage: CODE_PAGE,
    entries,
    warnings,
    shared: { codec: variety.codec, partTable },
    plan(entry) {
      const { kind, offset, storedLength, originalLength, checksum, firstPart, partCount } = rowOf(entry);
      return {
        offset,
        length: storedLength,
        size: originalLength,
        checksum: { algorithm: 'Adler-32', expected: sumAsHex(checksum) },
        kind,
        firstPart,
        partCount,
      };
    },
    describe: () => [
      { label: 'Version', text: `${version}` },
      { label: 'Packing', text: variety.codec },
      { label: 'Parts', number: partCount, unit: 'count' },
      { label: 'Deleted entries', number: entryCount - entries.count, unit: 'count' },
      { label: 'Directory', number: partTableOffset, unit: 'offset' },
    ],
    describeEntry: async (entry) => describeRow(rowOf(entry), variety.codec),
    async regions(start, end) {
      const entryTableOffset = partTableOffset + entryTableStart;
      const regions = [
        { offset: 0, length: HEADER.size, label: 'header' },
        ...HEADER.regions(head, 0),
        { offset: partTableOffset, length: partTableLength, label: 'part table' },
        ...PART.rowRegions(partTable, partTableOffset, start, end),
        { offset: partTableOffset + partTableLength, length: nameTableLength, label: 'name table' },
        { offset: entryTableOffset, length: entryTable.length, label: 'entry table' },
        ...ENTRY.rowRegions(entryTable, entryTableOffset, start, end),
      ];
      return regionsTouching(regions, start, end);
    },
  };
}

/** `rows` gives each entry's place in the table, since deleted rows are no entries. */
function listEntries(entryTable: Bytes, nameTable: Bytes): { entries: Entries; warnings: string[]; rows: Uint32Array } {
  const rowCount = entryTable.length / ENTRY.size;
  const [rows, starts, lengths] = [new Uint32Array(rowCount), new Uint32Array(rowCount), new Uint32Array(rowCount)];
  const [sizes, storedSizes] = [new Float64Array(rowCount), new Float64Array(rowCount)];
  const lost: number[] = [];
  let count = 0;
  for (let row = 0; row < rowCount; row++) {
    const { kind, storedLength, originalLength, nameOffset, nameLength } = ENTRY.read(entryTable, row * ENTRY.size);
    if (kind === Kind.deleted) continue;
    if (nameLength === 0 || nameOffset + nameLength > nameTable.length) lost.push(count);
    rows[count] = row;
    starts[count] = nameOffset;
    lengths[count] = nameLength;
    sizes[count] = originalLength;
    storedSizes[count++] = storedLength;
  }
  const entries = {
    count,
    names: { bytes: nameTable, starts: starts.subarray(0, count), lengths: lengths.subarray(0, count) },
    sizes: sizes.subarray(0, count),
    storedSizes: storedSizes.subarray(0, count),
    marks: new Uint16Array(count),
  };
  return { entries, warnings: nameLostEntries(entries, lost, ''), rows };
}

function describeRow({ kind, partCount, offset, checksum, fileTime }: ArcRow, codec: string): Fact[] {
  const facts: Fact[] = [
    { label: 'Packing', text: kind === Kind.stored ? 'stored' : codec },
    { label: 'Parts', number: partCount, unit: 'count' },
    { label: 'Offset', number: offset, unit: 'offset' },
    { label: 'Adler-32', text: sumAsHex(checksum) },
  ];
  if (fileTime > 0) facts.push({ label: 'Modified', number: fileTimeToUnixMs(fileTime), unit: 'unix-ms' });
  return facts;
}
