import { baseName, withoutExtension } from '../../model/paths';
import type { Scope } from '../../workspace/tree/scope';
import type { FileSubject } from '../feature';
import { exportAsZip } from '../jobs/exporting';

export const scopeWithNeeds = ({ file }: FileSubject): { withNeeds: Scope } => ({
  withNeeds: { folders: [], files: [file.ref] },
});

/** The ZIP or the folder is named after the file. */
export const exportWithNeeds = (subject: FileSubject, exportTo = exportAsZip): Promise<void> =>
  exportTo(subject.stack, scopeWithNeeds(subject), { name: withoutExtension(baseName(subject.file.path)) });
