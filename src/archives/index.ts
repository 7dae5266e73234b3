import { type ArchiveFormat, Bid, type Candidate } from '../model/format';
import type { Job } from '../model/job';
import { extensionOf } from '../model/paths';
import { arc } from './arc';
import { arz } from './arz';
import { grf } from './grf';
import { type EntryDecoder, loose } from './loose';
import { mpq } from './mpq';
import { rgz } from './rgz';
import { thor } from './thor';

export const ARCHIVE_FORMATS: readonly ArchiveFormat[] = [arz, arc, grf, thor, rgz, mpq];

const DECODERS: Record<string, EntryDecoder> = Object.fromEntries(
  [...ARCHIVE_FORMATS, loose].map((format) => [format.id, format]),
);

export const decoderById = (id: string): EntryDecoder => DECODERS[id];

export const formatNamedBy = (name: string): ArchiveFormat | undefined =>
  ARCHIVE_FORMATS.find(({ extensions, partSize }) =>
    extensions.includes(extensionOf(partSize ? name.replace(/\.0$/, '') : name)),
  );

/** The format that bids highest on the bytes. */
export async function probeArchive(candidate: Candidate): Promise<ArchiveFormat | undefined> {
  const named = formatNamedBy(candidate.name);
  const namedBid = (await named?.probe(candidate)) ?? Bid.none;
  // It would win a tie, so the others need not be asked.
  if (namedBid === Bid.certain) return named;
  const bids = await Promise.all(
    ARCHIVE_FORMATS.map((format) => (format === named ? namedBid : format.probe(candidate))),
  );
  const best = Math.max(...bids);
  const winners = best === Bid.none ? [] : ARCHIVE_FORMATS.filter((_, index) => bids[index] === best);
  return winners.find((format) => format === named) ?? winners[0];
}

/** For a file that nobody bid on: an archive may lie anywhere inside it. */
export async function searchForArchive(candidate: Candidate, job: Job): Promise<ArchiveFormat | undefined> {
  for (const format of ARCHIVE_FORMATS) if (await format.search?.(candidate, job)) return format;
  return undefined;
}
