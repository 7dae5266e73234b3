import { type Bytes, concat, NO_BYTES } from '../../bytes/arrays';
import type { ByteStrings } from '../../bytes/byte-strings';
import type { Archive, HashedNames } from '../../model/archive';
import { type Entries, Mark } from '../../model/entries';
import type { EntryDecoder } from '../../model/format';
import type { RecordStore } from '../../model/records';
import type { EntryEdit } from './entry-edit';

export const sizeOfContent = (content: NonNullable<EntryEdit['content']>): number =>
  content instanceof Uint8Array ? content.length : content.size;

/** An archive as its edits make it, for every view and job to read like any other. */
export function editedArchive(
  original: Archive,
  decoder: EntryDecoder,
  edits: { byEntry: ReadonlyMap<number, EntryEdit>; addedCount: number; addedStrings: readonly Bytes[] },
  keptNames?: ByteStrings,
): Archive {
  const byEntry = new Map(edits.byEntry);
  const { locks, names } = original;
  const ownCount = original.entries.count;
  const entries = editedEntries(original.entries, byEntry, ownCount + edits.addedCount, keptNames);
  const records = original.records && editedRecords(original.records, byEntry, entries.count, edits.addedStrings);
  const isStored = (entry: number): boolean => entry < ownCount && !byEntry.get(entry)?.content;

  return {
    ...original,
    entries,
    records,
    shared: records ? decoder.records?.withStrings(original.shared, records.strings) : original.shared,
    plan(entry) {
      if (isStored(entry)) return original.plan(entry);
      return { offset: 0, length: 0, size: entries.sizes[entry], source: byEntry.get(entry)?.content ?? NO_BYTES };
    },
    describeEntry: async (entry) =>
      isStored(entry) ? original.describeEntry(entry) : [{ label: 'Packing', text: 'none: edited, and not saved yet' }],
    variant: (entry) => (entry < ownCount && original.variant?.(entry)) || '',
    advisoryChecksums: async (entry) => (isStored(entry) && (await original.advisoryChecksums?.(entry))) || [],
    locks: locks && {
      takesSecret: locks.takesSecret,
      async find(some) {
        const stored = some.filter(isStored);
        await locks.find(stored);
        for (const entry of stored) entries.marks[entry] |= original.entries.marks[entry];
      },
    },
    names: names && { ...names, identify: (below) => editedIdentity(names, ownCount, below, byEntry, entries.count) },
  };
}

/** `strings` grown to `count`, with some replaced. */
function withReplaced(
  strings: ByteStrings,
  count: number,
  replaced: readonly (readonly [number, Bytes])[],
): ByteStrings {
  if (replaced.length === 0 && count === strings.starts.length) return strings;
  const starts = new Uint32Array(count);
  const lengths = new Uint32Array(count);
  starts.set(strings.starts);
  lengths.set(strings.lengths);
  let end = strings.bytes.length;
  for (const [index, string] of replaced) {
    starts[index] = end;
    lengths[index] = string.length;
    end += string.length;
  }
  return { bytes: concat([strings.bytes, ...replaced.map(([, string]) => string)]), starts, lengths };
}

const newNames = (byEntry: ReadonlyMap<number, EntryEdit>): [number, Bytes][] =>
  [...byEntry].flatMap(([entry, { name }]) => (name ? [[entry, name] as [number, Bytes]] : []));

function editedEntries(
  own: Entries,
  byEntry: ReadonlyMap<number, EntryEdit>,
  count: number,
  keptNames?: ByteStrings,
): Entries {
  const [sizes, storedSizes, marks] = [new Float64Array(count), new Float64Array(count), new Uint16Array(count)];
  sizes.set(own.sizes);
  storedSizes.set(own.storedSizes);
  marks.fill(Mark.removed).set(own.marks);
  for (const [entry, { name, content, removed }] of byEntry) {
    if (content) {
      sizes[entry] = storedSizes[entry] = sizeOfContent(content);
      marks[entry] &= Mark.nameless | Mark.decoy;
    }
    if (name) marks[entry] &= ~(Mark.nameless | Mark.decoy);
    marks[entry] |= removed ? Mark.removed : Mark.edited;
  }
  return { count, names: keptNames ?? withReplaced(own.names, count, newNames(byEntry)), sizes, storedSizes, marks };
}

function editedRecords(
  own: RecordStore,
  byEntry: ReadonlyMap<number, EntryEdit>,
  count: number,
  addedStrings: readonly Bytes[],
): RecordStore {
  const first = own.strings.starts.length;
  const added = addedStrings.map((string, index) => [first + index, string] as const);
  const indexes = new Map(own.classNames.map((name, index) => [name, index]));
  const classes = new Uint32Array(count);
  classes.set(own.classes);
  for (const [entry, { className }] of byEntry) {
    if (className === undefined) continue;
    classes[entry] = indexes.get(className) ?? indexes.size;
    indexes.set(className, classes[entry]);
  }
  return { strings: withReplaced(own.strings, first + added.length, added), classNames: [...indexes.keys()], classes };
}

function editedIdentity(
  hashed: HashedNames,
  ownCount: number,
  below: readonly Archive[],
  byEntry: ReadonlyMap<number, EntryEdit>,
  count: number,
): { names: ByteStrings; keys: ByteStrings } {
  const own = hashed.identify(below);
  const names = newNames(byEntry);
  const keys = names.map(([entry, name]) => [entry, hashed.keyOf(name, entry < ownCount ? entry : undefined)] as const);
  return { names: withReplaced(own.names, count, names), keys: withReplaced(own.keys, count, keys) };
}
