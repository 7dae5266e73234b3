import { hasSignature } from '../../bytes/arrays';
import { type ArchiveFormat, Bid, type Candidate } from '../../model/format';
import { findClues } from './clues';
import { containerAtStart, FULL_PART_SIZE, unwrap } from './containers';
import { openMpqEntry } from './entry';
import { signatureOffsets } from './header-search';
import { type MpqPlan, type MpqShared, WARCRAFT_SIGNATURE } from './layout';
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
  id: 'mpq',
  label: 'MPQ',
  extensions:
    'mpq mpqe w3m w3x w3n scm scx sv hsv snp mix sc2replay sc2map sc2mod sc2data sc2assets s2ma stormreplay'.split(' '),
  partSize: FULL_PART_SIZE,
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
