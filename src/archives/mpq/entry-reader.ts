import type { EntryReader } from '../../model/format';
import type { MpqPlan, MpqShared } from './common/layout';
import { unwrap } from './containers/containers';
import { openMpqEntry } from './entries/entry';
import { findNameClues } from './names/clues';

export const mpqEntries: EntryReader<MpqPlan, MpqShared> = {
  unwrap: (source, { container }) => unwrap(source, container),
  openEntry: openMpqEntry,
  applyPatch: async (base, patch) => (await import('./entries/patch')).applyPatch(base, patch),
  names: { findClues: findNameClues },
};
