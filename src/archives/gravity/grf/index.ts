import type { ArchiveFormat } from '../../../model/format';
import { openGrfEntry } from '../common/entry';
import type { GrfPlan, GrfShared } from '../common/layout';
import { grfListing } from './listing';
import { openGrf, probeGrf } from './reader';

export const grf: ArchiveFormat<GrfPlan, GrfShared> = {
  ...grfListing,
  probe: probeGrf,
  open: openGrf,
  scan: async (...order) => (await import('../common/scan')).scanArchive('GRF', openGrf, ...order),
  openEntry: openGrfEntry,
  staysWithinPlan: true,
  loadSaver: async () => (await import('./saver')).grfSaver,
  loadWriters: async () => (await import('./writer')).grfWriters,
};
