// ARC is the resource archive of Grim Dawn and Titan Quest: files in parts that are packed with LZ4 or zlib.
// See docs/formats/arc.md. No specification is published; TQVault reads it: https://github.com/EtienneLamoureux/TQVaultAE

import { hasSignature } from '../../../bytes/arrays';
import { type ArchiveFormat, Bid } from '../../../model/format';
import type { ArcPlan, ArcShared } from './layout';
import { SIGNATURE } from './signature';

export const arc: ArchiveFormat<ArcPlan, ArcShared> = {
  id: 'arc',
  label: 'ARC',
  extensions: ['arc'],
  probe: async ({ head }) => (hasSignature(head, SIGNATURE) ? Bid.certain : Bid.none),
  open: async (candidate) => (await import('./reader')).openArc(candidate),
  loadReader: async () => ({ openEntry: (await import('./parts')).openArcEntry }),
  loadSaver: async () => (await import('./saver')).arcSaver,
};
