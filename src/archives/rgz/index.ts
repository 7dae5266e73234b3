import type { EntryPlan } from '../../model/archive';
import type { ArchiveFormat } from '../../model/format';
import { openRgz, openRgzEntry, probeRgz } from './reader';

export const rgz: ArchiveFormat<EntryPlan, undefined> = {
  id: 'rgz',
  label: 'RGZ',
  extensions: ['rgz'],
  probe: probeRgz,
  open: openRgz,
  openEntry: openRgzEntry,
  loadWriters: async () => [(await import('./writer')).rgzWriter],
};
