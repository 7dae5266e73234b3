import { FIELD_HEAD, keyAt, nextField, TypeCode, typeAt, unpackField } from '../../model/packed-record';
import { foldKey } from '../query/keys';
import type { HeldRecords, RecordLayer } from './held-records';
import type { ColumnSummary, Summarizer } from './sheet';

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
      for (let field = start; field < end; ) {
        const key = keyAt(words, field);
        const next = nextField(words, field);
        places[key] ||= tallies.push({ layer, words, field, present: 0, filled: 0, differs: false });
        const tally = tallies[places[key] - 1];
        let bits = typeAt(words, field) === TypeCode.string ? 1 : 0;
        for (let at = field + FIELD_HEAD; at < next; at++) bits |= words[at];
        tally.present++;
        // One unless the bits are zero. A branch here would be mispredicted for every other field.
        tally.filled += (bits | -bits) >>> 31;
        if (!tally.differs) {
          for (let at = field; at < next; at++) {
            if (words[at] !== tally.words[tally.field + at - field]) tally.differs = true;
          }
        }
        field = next;
      }
    };
  });
  return { add: scan, columns: () => toColumns(tallies, rowCount) };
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
      filled: 0,
      present: 0,
      differs: false,
      sample,
    };
    column.isNumeric &&= type !== 'string';
    column.filled += filled;
    column.present += present;
    column.differs ||= differs || sample !== column.sample;
    byKey.set(foldKey(key), column);
  }
  return [...byKey]
    .sort(
      ([keyA, a], [keyB, b]) => Number(b.differs) - Number(a.differs) || b.filled - a.filled || (keyA < keyB ? -1 : 1),
    )
    .map(([, { name, isNumeric, filled, present, differs }]) => {
      return { name, isNumeric, filled, isDefault: filled > 0 && (differs || present < rowCount || rowCount === 1) };
    });
}
