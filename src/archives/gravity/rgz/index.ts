import type { EntryPlan } from '../../../model/archive';
import type { ArchiveFormat } from '../../../model/format';
import { rgzListing } from './listing';
import { openRgz, openRgzEntry, probeRgz } from './reader';

export const rgz: ArchiveFormat<EntryPlan, undefined> = {
  ...rgzListing,
  probe: probeRgz,
  open: openRgz,
  openEntry: openRgzEntry,
  loadSaver: async () => (await import('./saver')).rgzSaver,
  loadWriters: async () => [(await import('./saver')).rgzWriter],
};
