import { FIELD_HEAD, nextField, TypeCode, typeAt, wordToFloat } from '../../model/packed-record';
import { foldKey } from '../../model/records';
import { type ValueTest, valueTestOf } from '../query/matching';
import type { Term } from '../query/query';
import type { Tester } from '../sheets/sheet';
import type { HeldRecords, RecordLayer } from './held-records';
import { assignSlots, findFields } from './record-fields';

type FieldTest = (words: Int32Array, field: number) => boolean;

/** Columns that every record has without storing them, by their folded names. */
export type Attributes = ReadonlyMap<string, (file: number) => string | undefined>;

const StringResult = { unknown: 0, no: 1, yes: 2 } as const;

/** Tests all terms in one walk over the records' words. */
export function recordTester(records: HeldRecords, attributes: Attributes, terms: readonly Term[]): Tester {
  const matchers = terms.map(valueTestOf);
  const { slots, places } = assignSlots(terms.map(({ key }) => key));
  const bare = terms.flatMap(({ key }, term) => (key === undefined ? term : []));
  const attributesOf = terms.map(({ key }) =>
    [...attributes].flatMap(([name, attribute]) => (key === undefined || foldKey(key) === name ? attribute : [])),
  );
  const met = attributesOf.map((found) => found.length > 0);
  let results: Uint8Array[] = [];

  const scan = records.scanner((layer) => {
    const tests = matchers.map((matcher) => fieldTest(matcher, layer));
    const visitKeyed = findFields(layer, slots, (slot, words, field, index) => {
      for (const term of places[slot]) {
        met[term] = true;
        if (tests[term](words, field)) results[term][index] = 1;
      }
    });
    if (bare.length === 0) return visitKeyed;
    return (words, start, end, index) => {
      visitKeyed(words, start, end, index);
      for (let field = start; field < end; field = nextField(words, field)) {
        if (typeAt(words, field) !== TypeCode.string) continue;
        for (const term of bare) if (tests[term](words, field)) results[term][index] = 1;
      }
    };
  });

  return {
    hasMet: (term) => met[term],
    test(files) {
      results = matchers.map(({ text }, term) => {
        const found = new Uint8Array(files.length);
        for (const attribute of attributesOf[term]) {
          files.forEach((file, index) => {
            const value = attribute(file);
            if (value !== undefined && text?.(value)) found[index] = 1;
          });
        }
        return found;
      });
      scan(files);
      return results;
    },
  };
}

/** Each string is decoded and tested once; after that its id is enough. */
function fieldTest({ text, number, float }: ValueTest, layer: RecordLayer): FieldTest {
  const tested = new Uint8Array(text ? layer.stringCount : 0);
  const matchesString = (id: number): boolean => {
    tested[id] ||= text?.(layer.stringAt(id)) ? StringResult.yes : StringResult.no;
    return tested[id] === StringResult.yes;
  };
  const byType: (((word: number) => boolean) | undefined)[] = [];
  byType[TypeCode.int] = byType[TypeCode.bool] = number;
  byType[TypeCode.float] = float && ((word) => float(wordToFloat(word)));
  byType[TypeCode.string] = text && matchesString;

  return (words, field) => {
    const matches = byType[typeAt(words, field)];
    if (!matches) return false;
    for (let at = field + FIELD_HEAD, end = nextField(words, field); at < end; at++)
      if (matches(words[at])) return true;
    return false;
  };
}
