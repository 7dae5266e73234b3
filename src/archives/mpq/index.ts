import { hasSignature } from '../../bytes/arrays';
import { type ArchiveFormat, Bid, type Candidate } from '../../model/format';
import { findClues } from './clues';
import { containerAtStart, unwrap } from './containers';
import { openMpqEntry } from './entry';
import { signatureOffsets } from './header-search';
import { type MpqPlan, type MpqShared, WARCRAFT_SIGNATURE } from './layout';
import { mpqListing } from './listing';
import { holdsHeader } from './locate';
import { openMpq } from './open';

async function probe(candidate: Candidate): Promise<Bid> {
  const [first] = signatureOffsets(candidate.head);
  if (first === 0 || hasSignature(candidate.head, WARCRAFT_SIGNATURE)) return Bid.certain;
  if (containerAtStart(candidate)) return Bid.likely;
  // Further in, it may as well be the first file of another kind of archive.
  return first === undefined ? Bid.none : Bid.weak;
}

export const mpq: ArchiveFormat<MpqPlan, MpqShared> = {
  ...mpqListing,
  probe,
  search: holdsHeader,
  open: openMpq,
  unwrap: (source, { container }) => unwrap(source, container),
  openEntry: openMpqEntry,
  applyPatch: async (base, patch) => (await import('./patch')).applyPatch(base, patch),
  findClues,
  loadSaver: async () => (await import('./writing/saver')).mpqSaver,
  loadWriters: async () => (await import('./writer')).mpqWriters,
};
