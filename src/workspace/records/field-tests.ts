import { countAt, FIELD_HEAD, keyAt, nextField, TypeCode, typeAt } from '../../model/packed-record';
import { FIELD_TYPES, type FieldType } from '../../model/records';
import type { Catalog } from '../stack/catalog';
import { type Sweep, sweep } from './sweep';

/** Tests the fields of one key in one group of records. Each answer is kept, since most fields repeat. */
export interface FieldTest<Fault> {
  ofKind?(type: FieldType, count: number): Fault | undefined;
  ofString?(value: string): Fault | undefined;
  ofInteger?(value: number): Fault | undefined;
}

interface KeyState<Fault> extends FieldTest<Fault> {
  key: string;
  /** The first word of the last field that was tested, which has its type and count. */
  head: number;
  headFault?: Fault;
  /** By string id. */
  stringFaults: Map<number, Fault | undefined>;
}

/** Calls `found` for each fault in the fields of records. `testOf` is asked once for each group and key of a database. */
export function sweepFieldTests<Fault>(
  catalog: Catalog,
  groupOf: (file: number) => string,
  testOf: (group: string, key: string) => FieldTest<Fault>,
  found: (file: number, key: string, fault: Fault) => void,
): Sweep {
  return sweep(catalog, ({ stringAt, stringCount }) => {
    /** Few strings are keys, so they are numbered from 1 to keep each group's list short. */
    const keyNumbers = new Int32Array(stringCount);
    let keyCount = 0;
    const groups = new Map<string, (KeyState<Fault> | undefined)[]>();
    return (words, start, end, file) => {
      const group = groupOf(file);
      const states = groups.get(group) ?? [];
      groups.set(group, states);
      for (let field = start; field < end; field = nextField(words, field)) {
        const number = (keyNumbers[keyAt(words, field)] ||= ++keyCount);
        let state = states[number];
        if (!state) {
          const key = stringAt(keyAt(words, field));
          const { ofKind, ofString, ofInteger } = testOf(group, key);
          while (states.length < number) states.push(undefined);
          state = states[number] = {
            key,
            ofKind,
            ofString,
            ofInteger,
            head: -1,
            headFault: undefined,
            stringFaults: new Map(),
          };
        }
        if (state.head !== words[field]) {
          state.head = words[field];
          state.headFault = state.ofKind?.(FIELD_TYPES[typeAt(words, field)], countAt(words, field));
        }
        if (state.headFault) found(file, state.key, state.headFault);
        if (state.ofInteger && typeAt(words, field) === TypeCode.int && countAt(words, field) > 0) {
          const fault = state.ofInteger(words[field + FIELD_HEAD]);
          if (fault) found(file, state.key, fault);
        }
        if (!state.ofString || typeAt(words, field) !== TypeCode.string) continue;
        for (let value = field + FIELD_HEAD; value < nextField(words, field); value++) {
          const id = words[value];
          if (!state.stringFaults.has(id)) state.stringFaults.set(id, state.ofString(stringAt(id)));
          const fault = state.stringFaults.get(id);
          if (fault) found(file, state.key, fault);
        }
      }
    };
  });
}
