import { hasSignature } from '../../../bytes/arrays';
import { type ArchiveFormat, Bid } from '../../../model/format';
import { openGrfEntry } from '../common/entry';
import type { GrfPlan, GrfShared } from '../common/layout';
import { SIGNATURE } from './layout';
import { thorListing } from './listing';
import { openThor } from './reader';

export const thor: ArchiveFormat<GrfPlan, GrfShared> = {
  ...thorListing,
  probe: async ({ head }) => (hasSignature(head, SIGNATURE) ? Bid.certain : Bid.none),
  open: openThor,
  scan: async (...order) => (await import('../common/scan')).scanArchive('THOR', openThor, ...order),
  openEntry: openGrfEntry,
  staysWithinPlan: true,
  loadSaver: async () => (await import('./saver')).thorSaver,
  loadWriters: async () => [(await import('./saver')).thorWriter],
};
