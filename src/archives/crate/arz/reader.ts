import { type Bytes, standalone } from '../../../bytes/arrays';
import type { ByteStrings } from '../../../bytes/byte-strings';
import { fileTimeToUnixMs } from '../../../bytes/file-time';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { readExactly } from '../../../bytes/source';
import type { Archive, EntryPlan, Fact } from '../../../model/archive';
import type { Entries } from '../../../model/entries';
import type { Candidate } from '../../../model/format';
import { nameLostEntries } from '../../../model/placeholders';
import type { RecordStore } from '../../../model/records';
import { verifyFooter } from './footer';
import { type ArzHeader, type ArzShared, CODE_PAGE, HEADER } from './layout';
import { fileRegions } from './regions';
import { classNameOf, type RecordTable, readClasses, readRecordTable, readStringTable, tailOf } from './tables';

/** With what a saver needs to copy records as they are. */
export interface ArzArchive extends Archive<EntryPlan, ArzShared> {
  header: ArzHeader;
  table: RecordTable;
}

export async function openArz({ source, head }: Candidate): Promise<ArzArchive> {
  const header = HEADER.read(head);
  const readTable = async (offset: number, length: number, what: string): Promise<Bytes> => {
    if (offset + length <= source.size) checkLimit(`the size of ${what}`, length, LIMITS.tableBytes);
    return readExactly(source, offset, length, what);
  };
  const [table, strings] = await Promise.all([
    readTable(header.recordTableOffset, header.recordTableLength, 'the record table').then((bytes) =>
      readRecordTable(bytes, header),
    ),
    readTable(header.stringTableOffset, header.stringTableLength, 'the string table').then((bytes) =>
      readStringTable(standalone(bytes)),
    ),
  ]);
  const { variety, offsets, storedSizes, sizes } = table;

  return {
    header,
    table,
    kind: variety.kind,
    game: variety.game,
    codePage: CODE_PAGE,
    ...listEntries(table, strings),
    shared: { codec: variety.codec, strings },
    records: recordStore(table, strings),
    plan: (entry) => ({ offset: offsets[entry], length: storedSizes[entry], size: sizes[entry] }),
    describe: () => [
      { label: 'Version', text: `${header.version}.${header.revision}` },
      { label: 'Packing', text: variety.codec },
      { label: 'Strings', number: strings.starts.length, unit: 'count' },
      { label: 'Record table', number: header.recordTableOffset, unit: 'offset' },
      { label: 'String table', number: header.stringTableOffset, unit: 'offset' },
    ],
    describeEntry: async (entry) => describeRecord(table, entry),
    regions: (start, end) => fileRegions({ source, head, table, strings }, start, end),
    verify: (job) => verifyFooter(source, header, job),
  };
}

/** The classes are worked out when first asked for, which keeps them out of the time to open. */
function recordStore(table: RecordTable, strings: ByteStrings): RecordStore {
  let found: ReturnType<typeof readClasses> | undefined;
  const classes = (): ReturnType<typeof readClasses> => (found ??= readClasses(table));
  return {
    strings,
    get classNames() {
      return classes().classNames;
    },
    get classes() {
      return classes().classes;
    },
  };
}

function listEntries(
  { pathIds, sizes, storedSizes }: RecordTable,
  strings: ByteStrings,
): { entries: Entries; warnings: string[] } {
  const count = pathIds.length;
  const starts = new Uint32Array(count);
  const lengths = new Uint32Array(count);
  const lost: number[] = [];
  for (let entry = 0; entry < count; entry++) {
    const id = pathIds[entry];
    if (id < strings.starts.length && strings.lengths[id] > 0) {
      starts[entry] = strings.starts[id];
      lengths[entry] = strings.lengths[id];
    } else lost.push(entry);
  }
  const names = { bytes: strings.bytes, starts, lengths };
  const entries = { count, names, sizes, storedSizes, marks: new Uint16Array(count) };
  return { entries, warnings: nameLostEntries(entries, lost, '.dbr') };
}

function describeRecord(table: RecordTable, entry: number): Fact[] {
  const { fileTime } = table.variety.rowTail.read(table.bytes, tailOf(table, entry));
  const facts: Fact[] = [
    { label: 'Class', text: classNameOf(table, entry) || 'none' },
    { label: 'Packing', text: table.variety.codec },
    { label: 'Offset', number: table.offsets[entry], unit: 'offset' },
  ];
  if (fileTime > 0) facts.push({ label: 'Modified', number: fileTimeToUnixMs(fileTime), unit: 'unix-ms' });
  return facts;
}
