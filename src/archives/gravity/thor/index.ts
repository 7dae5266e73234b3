// THOR is the patch of Thor Patcher for Ragnarok Online: entries stored as in a GRF, and paths to delete.
// See docs/formats/thor.md. GRF Editor reads and writes it: https://github.com/Tokeiburu/GRFEditor

import { hasSignature } from '../../../bytes/arrays';
import { type ArchiveFormat, Bid } from '../../../model/format';
import type { GrfPlan, GrfShared } from '../common/layout';
import { SIGNATURE } from './signature';

export const thor: ArchiveFormat<GrfPlan, GrfShared> = {
  id: 'thor',
  label: 'THOR',
  extensions: ['thor'],
  keyExtension: 'grfkey',
  probe: async ({ head }) => (hasSignature(head, SIGNATURE) ? Bid.certain : Bid.none),
  open: async (candidate, options) => (await import('./reader')).openThor(candidate, options),
  scan: async (...args) =>
    (await import('../common/scan')).scanArchive('THOR', (await import('./reader')).openThor, ...args),
  loadReader: async () => ({ openEntry: (await import('../common/entry')).openGrfEntry, staysWithinPlan: true }),
  loadSaver: async () => (await import('./saver')).thorSaver,
};
