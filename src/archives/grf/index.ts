import type { ArchiveFormat } from '../../model/format';
import { openGrfEntry } from './entry';
import type { GrfPlan, GrfShared } from './layout';
import { openGrf, probeGrf } from './reader';

export const grf: ArchiveFormat<GrfPlan, GrfShared> = {
  id: 'grf',
  label: 'GRF',
  extensions: ['grf', 'gpf', 'pak'],
  probe: probeGrf,
  open: openGrf,
  openEntry: openGrfEntry,
  staysWithinPlan: true,
  loadSaver: async () => (await import('./saver')).grfSaver,
  loadWriters: async () => (await import('./writer')).grfWriters,
};
