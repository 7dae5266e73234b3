import { type ArchiveFormat, Bid, type Candidate, type FormatListing } from '../model/format';
import type { Job } from '../model/job';
import { extensionOf } from '../model/paths';
import { arcListing } from './crate/arc/listing';
import { arzListing } from './crate/arz/listing';
import { grfListing } from './gravity/grf/listing';
import { rgzListing } from './gravity/rgz/listing';
import { thorListing } from './gravity/thor/listing';
import { type EntryDecoder, loose } from './loose';
import { mpqListing } from './mpq/listing';

export const ARCHIVE_FORMATS = [arzListing, arcListing, grfListing, thorListing, rgzListing, mpqListing];

export const loadFormats = (): Promise<ArchiveFormat[]> => Promise.all(ARCHIVE_FORMATS.map((format) => format.load()));

/** Kept, since `import()` is too slow to call for each entry. */
const decoders: Record<string, Promise<EntryDecoder>> = {};

export function loadDecoder(id: string): Promise<EntryDecoder> {
  decoders[id] ??= ARCHIVE_FORMATS.find((format) => format.id === id)?.load() ?? Promise.resolve(loose);
  return decoders[id];
}

export const formatNamedBy = (name: string): FormatListing | undefined =>
  ARCHIVE_FORMATS.find(({ extensions, partSize }) =>
    extensions.includes(extensionOf(partSize ? name.replace(/\.0$/, '') : name)),
  );

/** The format that bids highest on the bytes. */
export async function probeArchive(candidate: Candidate): Promise<ArchiveFormat | undefined> {
  const named = await formatNamedBy(candidate.name)?.load();
  const namedBid = (await named?.probe(candidate)) ?? Bid.none;
  // It would win a tie, so the others need not be loaded.
  if (namedBid === Bid.certain) return named;
  const formats = await loadFormats();
  const bids = await Promise.all(formats.map((format) => (format === named ? namedBid : format.probe(candidate))));
  const best = Math.max(...bids);
  const winners = best === Bid.none ? [] : formats.filter((_, index) => bids[index] === best);
  return winners.find((format) => format === named) ?? winners[0];
}

/** For a file that nobody bid on: an archive may lie anywhere inside it. */
export async function searchForArchive(candidate: Candidate, job: Job): Promise<ArchiveFormat | undefined> {
  for (const format of await loadFormats()) if (await format.search?.(candidate, job)) return format;
  return undefined;
}
