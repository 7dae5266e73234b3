import { countAt, FIELD_HEAD, keyAt, nextField, TypeCode, typeAt } from '../../model/packed-record';
import type { ValueOf } from '../../model/record-rules';
import type { Catalog } from '../stack/catalog';
import { assignSlots, findFields } from './record-fields';
import { type Sweep, sweep } from './sweep';

const UNWANTED = -1;
const UNSEEN = -2;

/**
 * Calls `found` for each string value to which `numberOf` gives a number, a record at a time.
 * `numberOf` sees each string of a database once; after that a value costs one array lookup.
 */
export function sweepStrings(
  catalog: Catalog,
  numberOf: (value: string) => number | undefined,
  found: (file: number, key: string, number: number) => void,
): Sweep {
  return sweep(catalog, (layer) => {
    const numbers = new Int32Array(layer.stringCount).fill(UNSEEN);
    return (words, start, end, file) => {
      for (let field = start; field < end; field = nextField(words, field)) {
        if (typeAt(words, field) !== TypeCode.string) continue;
        for (let value = field + FIELD_HEAD; value < nextField(words, field); value++) {
          const id = words[value];
          if (numbers[id] === UNSEEN) numbers[id] = numberOf(layer.stringAt(id)) ?? UNWANTED;
          if (numbers[id] !== UNWANTED) found(file, layer.stringAt(keyAt(words, field)), numbers[id]);
        }
      }
    };
  });
}

/** Calls `visit` for each record, with the first values of its string fields among `keys`. */
export function sweepFirstStrings(
  catalog: Catalog,
  keys: readonly string[],
  visit: (file: number, valueOf: ValueOf) => void,
): Sweep {
  const { slots } = assignSlots(keys);
  const slotOf = new Map(keys.map((key, slot) => [key, slot]));
  const values: (string | undefined)[] = keys.map(() => undefined);
  const valueOf: ValueOf = (key) => values[slotOf.get(key) ?? -1];
  return sweep(catalog, (layer) => {
    const readValues = findFields(layer, slots, (slot, words, field) => {
      if (typeAt(words, field) !== TypeCode.string || countAt(words, field) === 0) return;
      values[slot] = layer.stringAt(words[field + FIELD_HEAD]);
    });
    return (words, start, end, file) => {
      values.fill(undefined);
      readValues(words, start, end, file);
      visit(file, valueOf);
    };
  });
}
