import { allocateFresh } from '../../../bytes/arena';
import { memorySource, readExactly } from '../../../bytes/source';
import type { EntryPlan } from '../../../model/archive';
import type { EntryReader } from '../../../model/format';
import { toDbr } from './dbr-text';
import type { ArzShared } from './layout';
import { decodePayload } from './payload';
import { recordRegions } from './regions';

export const arzEntries: EntryReader<EntryPlan, ArzShared> = {
  async openEntry(source, { offset, length, size }, shared, { allocate = allocateFresh }) {
    const decoded = decodePayload(await readExactly(source, offset, length, 'the record'), size, shared);
    const content = allocate(decoded.length);
    content.set(decoded);
    return memorySource(content);
  },
  staysWithinPlan: true,
  records: { toFile: toDbr, regions: recordRegions, withStrings: (shared, strings) => ({ ...shared, strings }) },
};
