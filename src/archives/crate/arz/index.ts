// ARZ is the database of Grim Dawn and Titan Quest: records of typed fields that share one string table.
// See docs/formats/arz.md. No specification is published; TQVault reads it: https://github.com/EtienneLamoureux/TQVaultAE

import type { EntryPlan } from '../../../model/archive';
import { type ArchiveFormat, Bid } from '../../../model/format';
import { type ArzShared, footerOffset, GRIM_DAWN, HEADER, REVISION, TITAN_QUEST } from './layout';

export const arz: ArchiveFormat<EntryPlan, ArzShared> = {
  id: 'arz',
  label: 'ARZ',
  extensions: ['arz'],

  // The signature is only two small numbers, so the tables' places count as much.
  async probe({ head, source }) {
    const padded = new Uint8Array(HEADER.size);
    padded.set(head.subarray(0, HEADER.size));
    const header = HEADER.read(padded);
    const signed =
      header.revision === REVISION && (header.version === GRIM_DAWN.version || header.version === TITAN_QUEST.version);
    const adjoining =
      header.recordTableOffset >= HEADER.size &&
      header.recordTableOffset + header.recordTableLength === header.stringTableOffset;
    const inside = footerOffset(header) <= source.size;
    if (signed) return adjoining ? Bid.certain : Bid.weak;
    return adjoining && inside && header.recordCount > 0 && header.recordTableLength > 0 ? Bid.weak : Bid.none;
  },

  open: async (candidate) => (await import('./reader')).openArz(candidate),
  loadReader: async () => (await import('./entry')).arzEntries,
  loadSaver: async () => (await import('./saver')).arzSaver,
};
