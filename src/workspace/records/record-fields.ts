import { keyAt, nextField } from '../../model/packed-record';
import { foldKey } from '../../model/records';
import type { RecordLayer, RecordVisitor } from './held-records';

const UNSEEN = 0;
const UNWANTED = -1;

/**
 * Calls `found` for each field whose key is among `slots`, which has folded keys. A key is decoded the first time its
 * id is met; after that a field costs one array lookup.
 */
export function findFields(
  layer: RecordLayer,
  slots: ReadonlyMap<string, number>,
  found: (slot: number, words: Int32Array, field: number, index: number) => void,
): RecordVisitor {
  /** By string id: its slot plus one. */
  const known = new Int32Array(layer.stringCount);
  return (words, start, end, index) => {
    for (let field = start; ; field = nextField(words, field)) {
      field = skipUnwanted(words, field, end, known);
      if (field >= end) return;
      const key = keyAt(words, field);
      if (known[key] === UNSEEN) {
        const slot = slots.get(foldKey(layer.stringAt(key)));
        known[key] = slot === undefined ? UNWANTED : slot + 1;
        if (slot === undefined) continue;
      }
      found(known[key] - 1, words, field, index);
    }
  };
}

/** Nearly all of a scan is spent here. It is a function of its own, without closures, because the engine then compiles it to faster code. */
function skipUnwanted(words: Int32Array, start: number, end: number, known: Int32Array): number {
  let field = start;
  while (field < end && known[keyAt(words, field)] === UNWANTED) field = nextField(words, field);
  return field;
}

/** Numbers the distinct keys among `keys`, and lists for each number the places where that key stands. */
export function assignSlots(keys: readonly (string | undefined)[]): { slots: Map<string, number>; places: number[][] } {
  const slots = new Map<string, number>();
  const places: number[][] = [];
  keys.forEach((key, place) => {
    if (key === undefined) return;
    const slot = slots.get(foldKey(key)) ?? places.push([]) - 1;
    slots.set(foldKey(key), slot);
    places[slot].push(place);
  });
  return { slots, places };
}
