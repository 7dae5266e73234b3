import type { Job } from '../../model/job';
import { inNaturalOrder } from '../../model/natural-order';
import { countAt, FIELD_HEAD, TypeCode, typeAt, wordToFloat } from '../../model/packed-record';
import { foldKey, shortestFloat } from '../../model/records';
import type { Cell } from '../../model/shapes/table';
import type { Pool } from '../pool';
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
    const attributes = columns.map((name) => this.attributes.get(foldKey(name)));
    const cells = Array.from(rows, (row): Cell[] => attributes.map((attribute) => attribute?.(row) ?? null));
    const { slots, places } = assignSlots(columns);
    const floats = new Map<number, number>();
    const floatOf = (word: number): number => {
      if (!floats.has(word)) floats.set(word, shortestFloat(wordToFloat(word)));
      return floats.get(word) ?? 0;
    };
    this.records.scanner((layer) =>
      findFields(layer, slots, (slot, words, field, index) => {
        const [type, count, first] = [typeAt(words, field), countAt(words, field), field + FIELD_HEAD];
        const toValue = type === TypeCode.string ? layer.stringAt : type === TypeCode.float ? floatOf : Number;
        const cell =
          count === 1
            ? toValue(words[first])
            : (Array.from(words.subarray(first, first + count), (word) => toValue(word)) as number[] | string[]);
        for (const column of places[slot]) cells[index][column] ??= cell;
      }),
    )(rows);
    return cells;
  }
}
