import { baseName, withoutExtension } from '../../model/paths';
import type { FileRef } from '../../workspace/stack/catalog';
import type { Scope } from '../../workspace/tree/scope';
import type { FileSubject } from '../feature';
import { exportAsZip } from '../jobs/exporting';

export const scopeWithNeeds = (files: FileRef[]): { withNeeds: Scope } => ({ withNeeds: { folders: [], files } });

/** The ZIP or the folder is named after the file. */
export const exportNameOf = ({ file }: FileSubject): string => withoutExtension(baseName(file.path));

export const exportWithNeeds = (subject: FileSubject): Promise<void> =>
  exportAsZip(subject.stack, scopeWithNeeds([subject.file.ref]), { name: exportNameOf(subject) });
