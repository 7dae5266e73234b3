import { hasSignature } from '../../bytes/arrays';
import { type ArchiveFormat, Bid, type Candidate } from '../../model/format';
import { type MpqPlan, type MpqShared, WARCRAFT_SIGNATURE } from './common/layout';
import { containerAtStart, unwrap } from './containers/containers';
import { openMpqEntry } from './entries/entry';
import { mpqListing } from './listing';
import { findNameClues } from './names/clues';
import { openMpq } from './reading/open';
import { signatureOffsets } from './tables/header-search';
import { holdsHeader } from './tables/locate';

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
  applyPatch: async (base, patch) => (await import('./entries/patch')).applyPatch(base, patch),
  findClues: findNameClues,
  loadSaver: async () => (await import('./writing/saver')).mpqSaver,
  loadWriters: async () => (await import('./writer')).mpqWriters,
};
