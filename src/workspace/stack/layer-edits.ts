import type { Bytes } from '../../bytes/arrays';
import type { ByteStrings } from '../../bytes/byte-strings';
import type { Archive } from '../../model/archive';
import { type Entries, Mark } from '../../model/entries';
import type { EntryDecoder } from '../../model/format';
import { editedArchive } from './edited-archive';
import type { EntryEdit } from './entry-edit';

/** All that has been done to one archive. Added entries are numbered on from its own, and numbers are never reused. */
export class LayerEdits {
  readonly byEntry = new Map<number, EntryEdit>();
  /** Strings that edited records need beyond the archive's own. Their ids go on from its last. */
  readonly addedStrings: Bytes[] = [];
  addedCount = 0;
  private view?: { original: Archive; entries: Entries; archive: Archive };

  /** The last view's names. All that was derived from them holds until an edit changes a name. */
  private names?: { names: ByteStrings; entries: Entries };

  get count(): number {
    return this.byEntry.size;
  }

  get removedCount(): number {
    return this.view?.archive.entries.marks.filter((marks) => marks & Mark.removed).length ?? 0;
  }

  /** Without an edit, an entry is as on disk, and an added one is not there. */
  set(entry: number, edit: EntryEdit | undefined): void {
    if (edit?.name !== this.byEntry.get(entry)?.name) this.names = undefined;
    if (edit) this.byEntry.set(entry, edit);
    else this.byEntry.delete(entry);
    this.view = undefined;
  }

  applyTo(original: Archive, decoder: EntryDecoder): Archive {
    if (this.byEntry.size === 0 && this.addedCount === 0) return original;
    // Name recovery and unlocking go on underneath the edits.
    if (this.view?.original !== original || this.view.entries !== original.entries) {
      const { names, entries } = this.names ?? {};
      const areNamesKept = entries === original.entries && names?.starts.length === entries.count + this.addedCount;
      const archive = editedArchive(original, decoder, this, areNamesKept ? names : undefined);
      this.view = { original, entries: original.entries, archive };
      this.names = { names: archive.entries.names, entries: original.entries };
    }
    return this.view.archive;
  }
}
