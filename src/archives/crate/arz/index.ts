// ARZ is the database of Grim Dawn and Titan Quest: records of typed fields that share one string table.
// See docs/formats/arz.md. No specification is published; TQVault reads it: https://github.com/EtienneLamoureux/TQVaultAE

import type { EntryPlan } from '../../../model/archive';
import type { ArchiveFormat } from '../../../model/format';
import type { ArzShared } from './layout';

export const arz: ArchiveFormat<EntryPlan, ArzShared> = {
  id: 'arz',
  label: 'ARZ',
  extensions: ['arz'],
  probe: async (candidate) => (await import('./probe')).probeArz(candidate),
  open: async (candidate) => (await import('./reader')).openArz(candidate),
  loadReader: async () => (await import('./entry')).arzEntries,
  loadSaver: async () => (await import('./saver')).arzSaver,
};
