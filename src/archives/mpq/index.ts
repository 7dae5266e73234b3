// MPQ is the archive of Blizzard's games, maps and replays: files in sectors, found by the hashes of their names.
// See docs/formats/mpq.md. StormLib is the reference: https://github.com/ladislav-zezula/StormLib

import type { ArchiveFormat } from '../../model/format';
import { FULL_PART_SIZE } from './common/block-sizes';
import type { MpqPlan, MpqShared } from './common/layout';

export const mpq: ArchiveFormat<MpqPlan, MpqShared> = {
  id: 'mpq',
  label: 'MPQ',
  extensions:
    'mpq mpqe w3m w3x w3n scm scx sv hsv snp mix sc2replay sc2map sc2mod sc2data sc2assets s2ma stormreplay'.split(' '),
  partSize: FULL_PART_SIZE,
  // An installer's archive is enciphered from its first byte, so the first bytes rule nothing out.
  probe: async (candidate) => (await import('./probe')).probeMpq(candidate),
  search: async (candidate, job) => (await import('./tables/locate')).holdsHeader(candidate, job),
  open: async (candidate, options) => (await import('./reading/open')).openMpq(candidate, options),
  loadReader: async () => (await import('./entry-reader')).mpqEntries,
  loadSaver: async () => (await import('./writing/saver')).mpqSaver,
};
