import { FIELD_HEAD, keyAt, nextField, TypeCode, typeAt, unpackField } from '../../model/packed-record';
import { foldKey } from '../../model/records';
import type { ColumnSummary, Summarizer } from '../sheets/sheet';
import type { HeldRecords, RecordLayer } from './held-records';

/** What the records of one layer hold under one key. */
interface Tally {
  layer: RecordLayer;
  /** The first field that was met, which the others are compared with. */
  words: Int32Array;
  field: number;
  present: number;
  filled: number;
  differs: boolean;
}

/**
 * The fields that differ among the rows are shown by default, those with the most values first, and last those
 * that differ only by being absent.
 */
export function recordSummarizer(records: HeldRecords): Summarizer {
  const tallies: Tally[] = [];
  let rowCount = 0;
  const scan = records.scanner((layer) => {
    /** By string id: its place in `tallies` plus one. */
    const places = new Uint32Array(layer.stringCount);
    return (words, start, end) => {
      rowCount++;
      for (let field = start; ;) {
        field = tallyKnown(words, field, end, places, tallies);
        if (field >= end) return;
        places[keyAt(words, field)] = tallies.push({ layer, words, field, present: 0, filled: 0, differs: false });
      }
    };
  });
  return { add: scan, columns: () => toColumns(tallies, rowCount) };
}

/** Stops at a key that has no tally yet. It is a function of its own, without closures, because the engine then compiles it to faster code. */
function tallyKnown(words: Int32Array, start: number, end: number, places: Uint32Array, tallies: Tally[]): number {
  let field = start;
  while (field < end) {
    const place = places[keyAt(words, field)];
    if (place === 0) break;
    const tally = tallies[place - 1];
    const next = nextField(words, field);
    let bits = typeAt(words, field) === TypeCode.string ? 1 : 0;
    for (let at = field + FIELD_HEAD; at < next; at++) bits |= words[at];
    tally.present++;
    tally.filled += bits === 0 ? 0 : 1;
    if (!tally.differs) {
      for (let at = field; at < next; at++) {
        if (words[at] !== tally.words[tally.field + at - field]) tally.differs = true;
      }
    }
    field = next;
  }
  return field;
}

function toColumns(tallies: readonly Tally[], rowCount: number): ColumnSummary[] {
  const byKey = new Map<
    string,
    Omit<ColumnSummary, 'isDefault'> & { present: number; differs: boolean; sample: string }
  >();
  for (const { layer, words, field, present, filled, differs } of tallies) {
    const { key, type, values } = unpackField(words, field, layer.stringAt);
    const sample = values.join(';');
    const column = byKey.get(foldKey(key)) ?? {
      name: key,
      isNumeric: true,
      isBool: true,
      filled: 0,
      present: 0,
      differs: false,
      sample,
    };
    column.isNumeric &&= type !== 'string';
    column.isBool &&= type === 'bool';
    column.filled += filled;
    column.present += present;
    column.differs ||= differs || sample !== column.sample;
    byKey.set(foldKey(key), column);
  }
  return [...byKey]
    .sort(
      ([keyA, a], [keyB, b]) => Number(b.differs) - Number(a.differs) || b.filled - a.filled || (keyA < keyB ? -1 : 1),
    )
    .map(([, { name, isNumeric, isBool, filled, present, differs }]) => {
      return {
        name,
        isNumeric,
        isBool,
        filled,
        isDefault: filled > 0 && (differs || present < rowCount || rowCount === 1),
      };
    });
}
