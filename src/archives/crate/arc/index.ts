import { hasSignature } from '../../../bytes/arrays';
import { type ArchiveFormat, Bid } from '../../../model/format';
import { type ArcPlan, type ArcShared, SIGNATURE } from './layout';
import { arcListing } from './listing';
import { openArcEntry } from './parts';
import { openArc } from './reader';

export const arc: ArchiveFormat<ArcPlan, ArcShared> = {
  ...arcListing,
  probe: async ({ head }) => (hasSignature(head, SIGNATURE) ? Bid.certain : Bid.none),
  open: openArc,
  openEntry: openArcEntry,
  loadSaver: async () => (await import('./saver')).arcSaver,
  loadWriters: async () => (await import('./writer')).arcWriters,
};
