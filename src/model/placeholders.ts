import { concat, utf8 } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';
import { type Entries, Mark } from './entries';

/**
 * Names the `lost` entries by their numbers, in a directory that points outside its own names.
 * Returns the warnings for the archive.
 */
export function nameLostEntries(entries: Entries, lost: readonly number[], extension: string): string[] {
  if (lost.length === 0) return [];
  const { bytes, starts, lengths } = entries.names;
  const added = new ByteBuilder();
  for (const entry of lost) {
    const name = utf8(`unnamed/${entry}${extension}`);
    starts[entry] = bytes.length + added.length;
    lengths[entry] = name.length;
    added.bytes(name);
    entries.marks[entry] |= Mark.nameless;
  }
  entries.names = { bytes: concat([bytes, added.finish()]), starts, lengths };
  return [`the names of ${lost.length} of ${entries.count} entries are damaged; those are listed under unnamed/`];
}
