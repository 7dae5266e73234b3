import type { Job } from '../../model/job';
import { inNaturalOrder } from '../../model/natural-order';
import { countAt, FIELD_HEAD, TypeCode, typeAt, wordToFloat } from '../../model/packed-record';
import { foldKey, shortestFloat } from '../../model/records';
import type { Cell } from '../../model/shapes/table';
import type { Pool } from '../pool';
import { parseFormula, withFormulas } from '../query/formula';
import { valueTestOf } from '../query/matching';
import type { Term } from '../query/query';
import type { Sheet, Summarizer, Tester } from '../sheets/sheet';
import type { Catalog } from '../stack/catalog';
import { type HeldRecords, heldRecordsOf } from './held-records';
import { assignSlots, findFields } from './record-fields';
import { recordSummarizer } from './record-summary';
import { type Attributes, recordTester } from './record-tester';

export const PATH = 'path';
export const NAME = 'name';
const CLASS = 'class';
/** Fewer rows than this are sorted as they are; for more, all paths are ranked once. */
const WORTH_RANKING = 5000;
/** Up to here, a whole number is its own shortest form as a 32-bit float. */
const EXACT_FLOATS = 2 ** 24;
const FLOATS_KEPT = 100_000;

/** A record's class, which the database lists without the record being unpacked; empty for none. */
export function classOf(catalog: Catalog, file: number): string {
  const { records } = catalog.layerOf(file).archive;
  return records?.classNames[records.classes[catalog.entryOf(file)]] ?? '';
}

/** The records of a stack. A row is the number of a record's file. */
export class RecordSheet implements Sheet {
  readonly rows: Uint32Array;
  readonly naming = [PATH, NAME];
  private readonly records: HeldRecords;
  private readonly attributes: Attributes;
  private byPath?: Uint32Array;
  private reader?: { columns: readonly string[]; read(rows: ArrayLike<number>): Cell[][] };

  constructor(
    readonly catalog: Catalog,
    private readonly pool: Pool,
  ) {
    this.records = heldRecordsOf(catalog);
    this.rows = this.records.files;
    this.attributes = new Map([
      [PATH, (file: number) => catalog.path(file)],
      [NAME, (file: number) => catalog.labels?.get(file)],
    ]);
  }

  /** The directory has paths and classes, so the usual query unpacks only a small part of a database. */
  testUnloaded(term: Term, rows: Uint32Array): Uint8Array | undefined {
    const key = foldKey(term.key ?? '');
    const { text } = valueTestOf(term);
    if (!text || (key !== PATH && key !== CLASS)) return undefined;
    const results = new Uint8Array(rows.length);
    const tested = new Map<string, boolean>();
    rows.forEach((row, index) => {
      const value = key === PATH ? this.catalog.path(row) : classOf(this.catalog, row);
      const matches = tested.get(value) ?? (value !== '' && text(value));
      if (key === CLASS) tested.set(value, matches);
      results[index] = Number(matches);
    });
    return results;
  }

  load(rows: Uint32Array, job: Job, take?: (batch: Uint32Array) => void): Promise<void> {
    return this.records.load(rows, this.pool, job, take);
  }

  isReadable(row: number): boolean {
    return this.records.failureOf(row) === undefined;
  }

  inOrder(rows: Uint32Array): Uint32Array {
    const sort = (files: Uint32Array): Uint32Array =>
      Uint32Array.from(inNaturalOrder(files, (file) => this.catalog.path(file)));
    if (rows.length < WORTH_RANKING) return sort(rows);
    this.byPath ??= sort(this.rows);
    const isWanted = new Uint8Array(this.catalog.count);
    for (const row of rows) isWanted[row] = 1;
    return this.byPath.filter((file) => isWanted[file]);
  }

  tester(terms: readonly Term[]): Tester {
    return recordTester(this.records, this.attributes, terms);
  }

  summarizer(): Summarizer {
    const fields = recordSummarizer(this.records);
    let [rowCount, named] = [0, 0];
    return {
      add: (rows) => {
        fields.add(rows);
        rowCount += rows.length;
        for (const row of rows) if (this.catalog.labels?.has(row)) named++;
      },
      columns: () => {
        const stored = fields.columns();
        const names = named + (stored.find(({ name }) => foldKey(name) === NAME)?.filled ?? 0);
        return [
          { name: PATH, isNumeric: false, filled: rowCount, isDefault: true, isReadOnly: true },
          { name: NAME, isNumeric: false, filled: Math.min(names, rowCount), isDefault: names > 0, isReadOnly: true },
          ...stored.filter(({ name }) => !this.attributes.has(foldKey(name))),
        ];
      },
    };
  }

  read(rows: ArrayLike<number>, columns: readonly string[]): Cell[][] {
    // An export asks for the same thousands of columns again for every few rows.
    if (this.reader?.columns !== columns)
      this.reader = { columns, read: withFormulas(columns, parseFormula, (stored) => this.readerOf(stored)) };
    return this.reader.read(rows);
  }

  private readerOf(columns: readonly string[]): (rows: ArrayLike<number>) => Cell[][] {
    const attributes = columns.flatMap((name, column) => {
      const valueOf = this.attributes.get(foldKey(name));
      return valueOf ? { column, valueOf } : [];
    });
    const { slots, places } = assignSlots(columns);
    const emptyRow: Cell[] = columns.map(() => null);
    const floats = new Map<number, number>();
    const floatOf = (word: number): number => {
      const exact = wordToFloat(word);
      // As a small integer, it needs no object of its own in a row.
      if (Object.is(exact, exact | 0) && Math.abs(exact) <= EXACT_FLOATS) return exact | 0;
      const short = floats.get(word) ?? shortestFloat(exact);
      if (floats.size < FLOATS_KEPT) floats.set(word, short);
      return short;
    };
    let cells: Cell[][] = [];
    const scan = this.records.scanner((layer) =>
      findFields(layer, slots, (slot, words, field, index) => {
        const type = typeAt(words, field);
        const first = field + FIELD_HEAD;
        const toValue = type === TypeCode.string ? layer.stringAt : type === TypeCode.float ? floatOf : Number;
        let cell: Cell;
        if (countAt(words, field) === 1) cell = toValue(words[first]);
        else {
          const values = [];
          for (let at = first; at < first + countAt(words, field); at++) values.push(toValue(words[at]));
          cell = values as number[] | string[];
        }
        for (const column of places[slot]) cells[index][column] ??= cell;
      }),
    );
    return (rows) => {
      const read = Array.from(rows, (row) => {
        const own = emptyRow.slice();
        for (const { column, valueOf } of attributes) own[column] = valueOf(row) ?? null;
        return own;
      });
      cells = read;
      scan(rows);
      cells = [];
      return read;
    };
  }
}
