import { utf8 } from '../../../bytes/arrays';
import { byteStringAt, packByteStrings } from '../../../bytes/byte-strings';
import { damaged, toFailure } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import type { ByteSource } from '../../../bytes/source';
import { loadChecksums, sumAsHex } from '../../../codecs/checksums';
import { StreamFinder } from '../../../codecs/zlib-scan';
import { Mark } from '../../../model/entries';
import { type Candidate, type FormatOpenOptions, type GuessExtension, HEAD_SIZE } from '../../../model/format';
import type { Job } from '../../../model/job';
import { plural } from '../../../model/wording';
import { type GrfArchive, grfArchiveOf } from './archive';
import { GrfDirectory } from './directory';
import { Flag } from './layout';
import type { GrfRow } from './rows';
import { keyOf } from './server-key';

type NamedRow = GrfRow & { name: Uint8Array };

/** Opens a GRF or a THOR as far as `open` can, and adds the intact zlib streams that no surviving row accounts for. */
export async function scanArchive(
  label: string,
  open: (candidate: Candidate, options: FormatOpenOptions) => Promise<GrfArchive>,
  candidate: Candidate,
  options: FormatOpenOptions,
  guessExtension: GuessExtension,
): Promise<GrfArchive> {
  const { source } = candidate;
  let reason: string | undefined;
  const opened = await open(candidate, options).catch((error) => {
    const { kind, message } = toFailure(error);
    if (kind === 'unreadable' || kind === 'cancelled') throw error;
    reason = message;
    return undefined;
  });
  reason ??= opened?.loss;
  if (opened && reason === undefined) return opened;

  const listed = opened ? rowsOf(opened) : [];
  const found = await findUnlisted(source, listed, options.job, guessExtension);
  if (!opened && found.length === 0) throw damaged(`${reason}. A scan found no intact file in it`);
  const directory = directoryOf([...listed, ...found]);
  directory.toEntries().marks.fill(Mark.nameless, listed.length);
  const index = {
    kind: label,
    warnings: [],
    facts: [],
    regions: [],
    ...opened?.index,
    directory,
    rows: undefined,
    loss: `${reason}. A scan found ${plural(found.length, 'intact file')} without a name, listed under unnamed/. It finds no encrypted, stored or LZMA entry`,
  };
  return grfArchiveOf(source, index, options.secret && keyOf(options.secret));
}

function rowsOf({ entries, index: { directory } }: GrfArchive): NamedRow[] {
  return Array.from({ length: entries.count }, (_, entry) => ({
    ...directory.plan(entry),
    aligned: directory.alignedSize(entry),
    name: byteStringAt(entries.names, entry),
  }));
}

async function findUnlisted(
  source: ByteSource,
  listed: readonly GrfRow[],
  job: Job,
  guessExtension: GuessExtension,
): Promise<NamedRow[]> {
  const { crc32 } = await loadChecksums();
  const finder = new StreamFinder(source, HEAD_SIZE, async (position) => {
    job.progress(position, source.size);
    await job.takeTurn?.();
    job.signal.throwIfAborted();
  });
  const found: NamedRow[] = [];
  let gapStart = 0;
  for (const next of [...listed.toSorted((a, b) => a.offset - b.offset), { offset: source.size, packed: 0 }]) {
    for await (const { offset, length, size, head } of finder.between(gapStart, Math.min(next.offset, source.size))) {
      checkLimit('the number of entries', listed.length + found.length + 1, LIMITS.entries);
      const extension = guessExtension(head, size);
      // The sum keeps files of two scanned archives from hiding each other in one stack.
      const stem = `${offset}-${sumAsHex(crc32(head))}`;
      const name = utf8(`unnamed\\${stem}${extension ? `.${extension}` : ''}`);
      found.push({ name, flags: Flag.file, offset, packed: length, aligned: length, size });
    }
    gapStart = Math.max(gapStart, next.offset + next.packed);
  }
  return found;
}

function directoryOf(rows: readonly NamedRow[]): GrfDirectory {
  const names = packByteStrings(rows.length, (index) => rows[index].name);
  const directory = new GrfDirectory(names.bytes, 1);
  rows.forEach(({ flags, offset, packed, size, aligned }, index) => {
    directory.add(names.starts[index], names.lengths[index], flags, offset, packed, size, aligned);
  });
  return directory;
}
