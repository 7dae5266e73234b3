import { Mark } from '../model/entries';
import { inTurns, type Job } from '../model/job';
import { foldPath } from '../model/paths';
import type { Cell } from '../model/shapes/table';
import { haveEqualDigests, takeDigests } from '../workspace/diff/digests';
import { type FieldConflict, fieldConflicts } from '../workspace/diff/field-conflicts';
import type { Pool } from '../workspace/pool';
import { heldRecordsOf } from '../workspace/records/held-records';
import { fieldsOf, loadedRecord } from '../workspace/records/packed';
import { BYTE_ORDER_MARK, formatRows } from '../workspace/sheets/output';
import type { Catalog } from '../workspace/stack/catalog';
import { conflictsOf } from '../workspace/stack/conflicts';
import { modsOf } from '../workspace/stack/mods';
import type { Stack } from '../workspace/stack/stack';

/** A path that a layer replaces, patches or deletes. */
export interface Conflict {
  /** The winner first. */
  copies: number[];
  effect: 'replaced' | 'patched' | 'deleted';
  /** Whether all the copies have the same content. */
  isIdentical: boolean;
  /** For a record that every layer could read: the copy that the mods started from, if any, and theirs, the winner last. */
  record?: { base?: number; mods: number[] };
  /** For a record of several mods: in how many fields they clash, and how many changes are lost. */
  clashes: number;
  lost: number;
}

export interface ConflictChoice {
  /** Part of a path or of an archive's name. */
  filter: string;
  show: 'different' | 'clashing' | 'all';
}

const known = new WeakMap<Catalog, Conflict[]>();

/** In the order of their paths. It reads the copies whose sizes do not tell them apart. */
export async function findConflicts(stack: Stack, pool: Pool, job: Job): Promise<Conflict[]> {
  const { catalog } = stack;
  const kept = known.get(catalog);
  if (kept) return kept;
  const baseOf = baseChooser(stack);
  const all = conflictsOf(catalog).map((winner) => catalog.copiesOf(winner));
  const identical = await identicalAmong(catalog, all, pool, job);
  const records = heldRecordsOf(catalog);
  const areRecords = (copies: number[]): boolean =>
    !identical.has(copies) && records.among(copies).length === copies.length;
  await records.load(new Uint32Array(all.filter(areRecords).flat()), pool, job);

  const conflicts: Conflict[] = [];
  await inTurns(all, job, (copies) => {
    const marks = catalog.marks(copies[0]);
    const effect = marks & Mark.deletion ? 'deleted' : marks & Mark.patch ? 'patched' : 'replaced';
    const conflict: Conflict = { copies, effect, isIdentical: identical.has(copies), clashes: 0, lost: 0 };
    conflicts.push(conflict);
    if (!areRecords(copies) || copies.some((file) => records.failureOf(file))) return;
    const base = baseOf(copies);
    conflict.record = { base, mods: copies.slice(0, base === undefined ? undefined : copies.indexOf(base)).reverse() };
    if (conflict.record.mods.length < 2) return;
    const outcomes = fieldsIn(catalog, conflict).map(({ outcome }) => outcome);
    conflict.clashes = outcomes.filter((outcome) => outcome === 'clash').length;
    conflict.lost = outcomes.filter((outcome) => outcome === 'lost').length;
  });
  known.set(catalog, conflicts);
  return conflicts;
}

/** The base is the game's own copy, from its latest expansion, or else that of the lowest database. */
function baseChooser(stack: Stack): (copies: number[]) => number | undefined {
  const { catalog } = stack;
  const inMods = new Set(modsOf(stack).flatMap(({ layers }) => layers));
  const lowest = catalog.layers.find(({ archive }) => archive.records);
  return (copies) =>
    copies.slice(1).find((file) => !inMods.has(catalog.layerOf(file)) || catalog.layerOf(file) === lowest);
}

async function identicalAmong(catalog: Catalog, all: number[][], pool: Pool, job: Job): Promise<Set<number[]>> {
  // Records are compared by their values, which may be stored in another order.
  const sizeOf = (file: number): number => (catalog.layerOf(file).archive.records ? -1 : catalog.size(file));
  const candidates = all.filter(
    (copies) =>
      copies.every((file) => !(catalog.marks(file) & Mark.deletion)) &&
      new Set(copies.map(sizeOf).filter((size) => size >= 0)).size <= 1,
  );
  const files = {
    before: candidates.flatMap((copies) => copies.slice(1)),
    after: candidates.map(([winner]) => winner),
  };
  const digests = await takeDigests('values', { before: catalog, after: catalog }, files, pool, job);
  return new Set(
    candidates.filter(([after, ...lower]) => lower.every((before) => haveEqualDigests(digests, { before, after }))),
  );
}

/** What each mod has changed in a record. */
export function fieldsIn(catalog: Catalog, { record }: Conflict): FieldConflict[] {
  if (!record) return [];
  const read = (file: number): ReturnType<typeof fieldsOf> => fieldsOf(loadedRecord(catalog, file));
  const all = fieldConflicts(record.base === undefined ? [] : read(record.base), record.mods.map(read));
  // Without a base, every field would count as changed.
  return record.base === undefined
    ? all.filter(({ values }) => values.some(({ text }) => text !== values[0].text))
    : all;
}

export function chooseConflicts(
  catalog: Catalog,
  conflicts: readonly Conflict[],
  { filter, show }: ConflictChoice,
): Conflict[] {
  const needle = foldPath(filter.trim());
  const isShown = ({ isIdentical, clashes, lost }: Conflict): boolean =>
    show === 'all' || (show === 'clashing' ? clashes + lost > 0 : !isIdentical);
  const matches = ({ copies }: Conflict): boolean =>
    catalog.foldedPath(copies[0]).includes(needle) ||
    copies.some((file) => foldPath(catalog.layerOf(file).label).includes(needle));
  return conflicts.filter((conflict) => isShown(conflict) && (needle === '' || matches(conflict)));
}

/** A row for each path or, for a record, for each field that a mod has changed, with a column of values for each database. */
export async function conflictsAsCsv(catalog: Catalog, conflicts: readonly Conflict[], job: Job): Promise<string> {
  const databases = catalog.layers.filter(({ archive }) => archive.records);
  const rows: Cell[][] = [];
  await inTurns(conflicts, job, (conflict) => {
    const { copies, effect, isIdentical, record } = conflict;
    const [winner, ...shadowed] = copies.map((file) => catalog.layerOf(file).label);
    const head = [catalog.path(copies[0]), isIdentical ? 'identical' : effect, winner, shadowed.join('; ')];
    const fields = fieldsIn(catalog, conflict);
    if (fields.length === 0)
      rows.push(databases.length > 0 ? [...head, null, null, ...databases.map(() => null)] : head);
    for (const { key, outcome, base, values } of fields) {
      const texts = new Map(record?.mods.map((file, index) => [catalog.layerOf(file), values[index].text]));
      if (record?.base !== undefined) texts.set(catalog.layerOf(record.base), base);
      rows.push([...head, key, outcome, ...databases.map((layer) => texts.get(layer) ?? null)]);
    }
  });
  const columns = ['path', 'effect', 'by', 'shadowed'];
  if (databases.length > 0) columns.push('field', 'outcome', ...databases.map(({ name }) => name));
  const read = (numbers: ArrayLike<number>): Cell[][] => Array.from(numbers, (row) => rows[row]);
  const pieces = formatRows({ read }, Uint32Array.from(rows.keys()), columns, 'csv');
  return BYTE_ORDER_MARK + Array.from(pieces, ({ text }) => text).join('');
}
