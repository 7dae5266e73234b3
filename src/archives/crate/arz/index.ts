import { allocateFresh } from '../../../bytes/arena';
import { memorySource, readExactly } from '../../../bytes/source';
import type { EntryPlan } from '../../../model/archive';
import { type ArchiveFormat, Bid } from '../../../model/format';
import { toDbr } from './dbr-text';
import { type ArzShared, footerOffset, GRIM_DAWN, HEADER, REVISION, TITAN_QUEST } from './layout';
import { arzListing } from './listing';
import { decodePayload } from './payload';
import { openArz } from './reader';
import { recordRegions } from './regions';

export const arz: ArchiveFormat<EntryPlan, ArzShared> = {
  ...arzListing,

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

  open: openArz,

  async openEntry(source, { offset, length, size }, shared, { allocate = allocateFresh }) {
    const decoded = decodePayload(await readExactly(source, offset, length, 'the record'), size, shared);
    const content = allocate(decoded.length);
    content.set(decoded);
    return memorySource(content);
  },

  staysWithinPlan: true,
  toFile: toDbr,
  contentRegions: recordRegions,
  withStrings: (shared, strings) => ({ ...shared, strings }),
  loadSaver: async () => (await import('./saver')).arzSaver,
  loadWriters: async () => (await import('./writer')).arzWriters,
};
