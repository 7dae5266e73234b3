// Scans of many records that answer with fields and their types.

import { inTurns, type Job } from '../../model/job';
import { countAt, FIELD_HEAD, keyAt, nextField, TypeCode, typeAt, unpackField } from '../../model/packed-record';
import { FIELD_TYPES, type Field, foldKey, type KeyedKind } from '../../model/records';
import type { Pool } from '../pool';
import type { HeldRecords } from './held-records';
import { assignSlots, findFields } from './record-fields';

/** Gives a loaded record's fields under these keys. */
export function fieldReader(records: HeldRecords, keys: readonly string[]): (file: number) => (Field | undefined)[] {
  const { slots, places } = assignSlots(keys);
  let found: (Field | undefined)[] = [];
  const scan = records.scanner((layer) =>
    findFields(layer, slots, (slot, words, field) => {
      for (const place of places[slot]) found[place] ??= unpackField(words, field, layer.stringAt);
    }),
  );
  return (file) => {
    found = [];
    scan([file]);
    return found;
  };
}

/** All records, grouped by the first string that they have under a key. Those without one are left out. */
export async function groupByString(
  records: HeldRecords,
  key: string,
  pool: Pool,
  job: Job,
): Promise<Map<string, number[]>> {
  await records.load(records.files, pool, job);
  const groups = new Map<string, number[]>();
  const current = [0];
  const scan = records.scanner(({ stringAt }) => (words, start, end) => {
    let field = start;
    while (field < end && stringAt(keyAt(words, field)) !== key) field = nextField(words, field);
    if (field >= end || typeAt(words, field) !== TypeCode.string || countAt(words, field) === 0) return;
    const value = stringAt(words[field + FIELD_HEAD]);
    if (!groups.get(value)?.push(current[0])) groups.set(value, [current[0]]);
  });
  await inTurns(records.files, job, (file) => scan(current.fill(file)));
  return groups;
}

/** One kind for each type that some record has under the key. */
export async function kindsOfKey(records: HeldRecords, key: string, pool: Pool, job: Job): Promise<KeyedKind[]> {
  const kinds = new Map<number, KeyedKind>();
  const scan = records.scanner((layer) =>
    findFields(layer, assignSlots([key]).slots, (_slot, words, field) => {
      const type = typeAt(words, field);
      const isList = kinds.get(type)?.isList || countAt(words, field) > 1;
      kinds.set(type, { key: layer.stringAt(keyAt(words, field)), type: FIELD_TYPES[type], isList });
    }),
  );
  await records.load(records.files, pool, job, scan);
  return [...kinds.values()];
}

/** The kinds of the fields that some loaded records have, by folded key. A key that has two types is left out. */
export function kindsIn(records: HeldRecords, files: readonly number[]): Map<string, KeyedKind> {
  const fields = new Map<string, KeyedKind>();
  const conflicting = new Set<string>();
  records.scanner((layer) => {
    /** By key: the head of the field that was last seen with it. Most fields repeat that, and tell nothing new. */
    const heads = new Int32Array(layer.stringCount).fill(-1);
    return (words, start, end) => {
      for (let field = start; field < end; field = nextField(words, field)) {
        if (heads[keyAt(words, field)] === words[field]) continue;
        heads[keyAt(words, field)] = words[field];
        const [key, type] = [layer.stringAt(keyAt(words, field)), FIELD_TYPES[typeAt(words, field)]];
        const seen = fields.get(foldKey(key));
        if (seen && seen.type !== type) conflicting.add(foldKey(key));
        fields.set(foldKey(key), { key, type, isList: seen?.isList || countAt(words, field) > 1 });
      }
    };
  })(files);
  for (const key of conflicting) fields.delete(key);
  return fields;
}
