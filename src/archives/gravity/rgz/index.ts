// RGZ is the patch for the folder of Ragnarok Online: one gzip stream of file and folder records.
// See docs/formats/rgz.md, and https://ragnarokresearchlab.github.io/file-formats/rgz/

import { hasSignature } from '../../../bytes/arrays';
import type { EntryPlan } from '../../../model/archive';
import { type ArchiveFormat, Bid } from '../../../model/format';
import { GZIP_SIGNATURE } from './signature';

export const rgz: ArchiveFormat<EntryPlan, undefined> = {
  id: 'rgz',
  label: 'RGZ',
  extensions: ['rgz'],
  probe: async ({ head }) =>
    hasSignature(head, GZIP_SIGNATURE) && (await import('./reader')).holdsRecords(head) ? Bid.certain : Bid.none,
  open: async (candidate, options) => (await import('./reader')).openRgz(candidate, options),
  loadReader: async () => ({ openEntry: (await import('./reader')).openRgzEntry }),
  loadSaver: async () => (await import('./saver')).rgzSaver,
};
