// GRF is the archive of Ragnarok Online, also named GPF: zlib streams and a file table, in versions from the alpha to 0x300.
// See docs/formats/grf.md, and https://ragnarokresearchlab.github.io/file-formats/grf/

import type { ArchiveFormat } from '../../../model/format';
import type { GrfPlan, GrfShared } from '../common/layout';

export const grf: ArchiveFormat<GrfPlan, GrfShared> = {
  id: 'grf',
  label: 'GRF',
  extensions: ['grf', 'gpf', 'pak'],
  keyExtension: 'grfkey',
  // Servers edit the signature and the alpha has none, so the first bytes rule nothing out.
  probe: async (candidate) => (await import('./probe')).probeGrf(candidate),
  open: async (candidate, options) => (await import('./reader')).openGrf(candidate, options),
  scan: async (...args) =>
    (await import('../common/scan')).scanArchive('GRF', (await import('./reader')).openGrf, ...args),
  loadReader: async () => ({ openEntry: (await import('../common/entry')).openGrfEntry, staysWithinPlan: true }),
  loadSaver: async () => (await import('./saver')).grfSaver,
};
