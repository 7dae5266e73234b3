import type { ByteStrings } from '../../../bytes/byte-strings';
import { invalid, locked } from '../../../bytes/errors';
import { Mark } from '../../../model/entries';
import { foldPath } from '../../../model/paths';
import { forEntry } from '../../../model/save-steps';
import type { EntryToSave, SaveRequest, SourceArchive } from '../../../model/saving';
import type { GrfArchive } from './archive';
import { INTEGRITY_NAME } from './layout';
import { checkFits, ENTRY_LIMIT, namesOf, type SizeLimit } from './new-names';

// What the savers of GRF, THOR and RGZ all do with a request.

export interface GrfSourceArchive extends SourceArchive {
  archive: GrfArchive;
}

/** GRF and THOR store their entries alike. */
export const isGrfSource = (sourceArchive?: SourceArchive): sourceArchive is GrfSourceArchive =>
  sourceArchive !== undefined && 'index' in sourceArchive.archive;

/** How a GRF and a THOR differ in their data. */
export interface DataRules {
  limit?: SizeLimit;
  /** The most bytes that the header and the table can take. */
  overhead: number;
  isPadded: boolean;
  /** Whether two rows may point at the same bytes. */
  sharesData: boolean;
  /** Whether its table can express these flags. */
  holds(flags: number, sourceArchive: GrfSourceArchive): boolean;
}

export const isIntegrityList = (path: string): boolean => foldPath(path) === INTEGRITY_NAME;

export interface NamedEntries {
  entries: EntryToSave[];
  names: ByteStrings;
  /** Whether a `data.integrity` was left out. */
  hadIntegrityList: boolean;
}

export const integrityNotes = ({ hadIntegrityList }: NamedEntries): string[] =>
  hadIntegrityList ? [`${INTEGRITY_NAME} was left out: it holds the sums of one THOR patch`] : [];

export async function namedEntriesOf(request: SaveRequest, maxNameLength: number): Promise<NamedEntries> {
  // Reading `path` decodes the name, so its length is compared first.
  const entries = request.entries.filter((entry) => {
    const { name, marks } = entry;
    if (marks & Mark.patch) throw invalid(`"${entry.path}" is only a patch for a file that is not open`);
    if (entry.size >= ENTRY_LIMIT.size) checkFits(entry.path, ENTRY_LIMIT, entry.size);
    return (name && name.length !== INTEGRITY_NAME.length) || !isIntegrityList(entry.path);
  });
  // The alpha GRF may have names with forward slashes, which no later client finds.
  const { base } = request;
  const isAlpha = isGrfSource(base) && base.format === 'grf' && !base.archive.index.version;
  return {
    entries,
    names: await namesOf(entries, maxNameLength, isAlpha ? undefined : base),
    hadIntegrityList: entries.length < request.entries.length,
  };
}

/** The size of the content. Where it is unknown, the entry is unpacked to measure it. */
export async function sizeOf(entry: EntryToSave): Promise<number> {
  if (entry.size >= 0) return entry.size;
  let size = 0;
  await forEntry(entry, async () => {
    for await (const chunk of entry.stream()) size += chunk.length;
  });
  checkFits(entry.path, ENTRY_LIMIT, size);
  return size;
}

/** Refuses an entry that has to be unpacked, and is known not to open. */
export async function checkReadable({ from, path }: EntryToSave, reason: string): Promise<void> {
  if (!from?.isIntact) return;
  const { archive } = from.sourceArchive;
  await archive.locks?.find([from.entry]);
  const marks = archive.entries.marks[from.entry];
  if (marks & Mark.protected) throw invalid(`"${path}" is protected, and ${reason}. Leave it out`);
  if (marks & Mark.locked) throw locked(`"${path}" is locked, and ${reason}. Give its key, or leave it out`);
}
