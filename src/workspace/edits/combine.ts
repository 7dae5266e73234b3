import { type Bytes, equalBytes } from '../../bytes/arrays';
import { byteStringAt } from '../../bytes/byte-strings';
import { decodeText } from '../../codecs/text';
import type { Archive } from '../../model/archive';
import { mergedRecord, stringRenumberer } from '../records/packing';
import { StringPool } from '../records/string-pool';
import type { EntryEdit } from '../stack/entry-edit';
import type { History, Step } from '../stack/history';
import type { Layer } from '../stack/layer';

/** An edit from another visit. Without `entry`, it adds one. */
export interface CarriedEdit {
  entry?: number;
  edit: EntryEdit;
}

/** Equal for names that an archive takes for the same. `entry` tells the variant, such as a language. */
export function nameKey(archive: Archive, name: Bytes, entry = Infinity): string {
  const variant = (entry < archive.entries.count && archive.variant?.(entry)) || '';
  const text = decodeText(name, 'windows-1252').replaceAll('\\', '/');
  return `${variant} ${text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())}`;
}

/** The entries of each `nameKey`. `edits` are applied first. */
export function entriesByKey(archive: Archive, edits?: ReadonlyMap<number, EntryEdit>): Map<string, number[]> {
  const { count, names } = archive.entries;
  const byKey = new Map<string, number[]>();
  for (const entry of new Set([...Array(count).keys(), ...(edits?.keys() ?? [])])) {
    const edit = edits?.get(entry);
    if (edit?.removed) continue;
    const key = nameKey(archive, edit?.name ?? byteStringAt(names, entry), entry);
    const entries = byKey.get(key) ?? [];
    entries.push(entry);
    byKey.set(key, entries);
  }
  return byKey;
}

/**
 * Adds edits to those that a layer has, as one operation. `strings` are what the ids in their records stand for.
 * Where both change the same thing, the layer's own edit stays, and that counts as a conflict.
 */
export async function combine(
  { label, edits, strings }: { label: string; edits: readonly CarriedEdit[]; strings: readonly Bytes[] },
  layer: Layer,
  history: History,
): Promise<{ count: number; conflictCount: number }> {
  const translate = layer.original.records ? translator(strings, await StringPool.of(layer)) : undefined;
  const { byEntry } = layer.edits;
  const steps = new Map<number, Step>();
  let conflictCount = 0;
  for (const { entry: own, edit: given } of edits) {
    const entry = own ?? layer.original.entries.count + layer.edits.addedCount++;
    const edit = translate?.(given) ?? given;
    const before = byEntry.get(entry);
    const after = before ? merged(before, edit) : edit;
    if (after) steps.set(entry, { layer, entry, before, after });
    else conflictCount++;
  }
  if (byEntry.size > 0) conflictCount += dropNameClashes(steps, layer);
  if (steps.size > 0) history.perform({ label, steps: [...steps.values()] });
  return { count: steps.size, conflictCount };
}

/** A rename that is dropped keeps its old name, which another may have wanted, so this goes on until nothing clashes. */
function dropNameClashes(steps: Map<number, Step>, layer: Layer): number {
  const { original, edits } = layer;
  const namings = [...steps.values()].filter(({ before, after }) => after?.name !== before?.name);
  if (namings.length === 0) return 0;
  const all = new Map(edits.byEntry);
  for (const { entry, after } of steps.values()) if (after) all.set(entry, after);
  const byKey = entriesByKey(original, all);
  const clashes = namings.filter(
    ({ entry, after }) => after?.name && byKey.get(nameKey(original, after.name, entry))?.length !== 1,
  );
  for (const { entry } of clashes) steps.delete(entry);
  return clashes.length === 0 ? 0 : clashes.length + dropNameClashes(steps, layer);
}

/** Gives a record's strings the ids that they have in `pool`. */
function translator(strings: readonly Bytes[], pool: StringPool): (edit: EntryEdit) => EntryEdit {
  const translate = stringRenumberer((id) => strings[id], pool);
  return (edit) =>
    edit.content instanceof Uint8Array
      ? { ...edit, content: translate(edit.content), baseline: edit.baseline && translate(edit.baseline) }
      : edit;
}

function merged(ours: EntryEdit, theirs: EntryEdit): EntryEdit | undefined {
  if (ours.removed || theirs.removed) return ours.removed && theirs.removed ? ours : undefined;
  if (ours.name && theirs.name && !equalBytes(ours.name, theirs.name)) return undefined;
  const name = ours.name ?? theirs.name;
  if (!ours.content || !theirs.content) return { ...(ours.content ? ours : theirs), name };
  if (!(ours.content instanceof Uint8Array && theirs.content instanceof Uint8Array)) return undefined;
  if (equalBytes(ours.content, theirs.content)) return { ...ours, name };
  if (!ours.baseline || ours.className !== theirs.className) return undefined;
  const content = mergedRecord(ours.baseline, ours.content, theirs.content);
  return content && { ...ours, name, content };
}
