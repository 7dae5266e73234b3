import type { FormatListing } from '../../model/format';
import { FULL_PART_SIZE } from './common/block-sizes';

export const mpqListing: FormatListing = {
  id: 'mpq',
  label: 'MPQ',
  extensions:
    'mpq mpqe w3m w3x w3n scm scx sv hsv snp mix sc2replay sc2map sc2mod sc2data sc2assets s2ma stormreplay'.split(' '),
  partSize: FULL_PART_SIZE,
  load: async () => (await import('.')).mpq,
};
