import { invalid } from '../../bytes/errors';
import type { Job } from '../../model/job';
import { foldKey } from '../../model/records';
import { parseFormula } from '../query/formula';
import { describeUnknownKey, nearestKey, unknownKeyError } from '../query/keys';
import { joinResults, type Query, termsOf } from '../query/query';
import { Recent } from '../recent';
import type { CellReader, ColumnSummary, Sheet, Summarizer } from './sheet';
import { type Sort, sortRows } from './sort';

/** The rows of a sheet that match a query. They can be read while `find` is still adding to them. */
export class Selection {
  /** The keys that the query names, as typed. */
  readonly queryKeys: string[];
  /** Rows that could not be read, and so match nothing. */
  readonly unreadable: number[] = [];
  count = 0;
  isComplete = false;
  private readonly found: Uint32Array;
  private readonly summarizer: Summarizer;
  private summarized = 0;
  private readonly orders = new Recent<Uint32Array>(3);

  constructor(
    readonly sheet: Sheet,
    readonly candidates: Uint32Array,
    private readonly query: Query | undefined,
  ) {
    this.found = new Uint32Array(candidates.length);
    this.summarizer = sheet.summarizer();
    this.queryKeys = (query ? termsOf(query) : []).flatMap(({ key }) => key ?? []);
  }

  /** Fails with a `QueryError` for a key that no row of the whole sheet has. */
  async find(job: Job, onGrowth?: () => void): Promise<void> {
    const { sheet, query } = this;
    const terms = query ? termsOf(query) : [];
    const tester = sheet.tester(terms);
    await sheet.load(this.possibleRows(), job, (batch) => {
      const byTerm = query ? tester.test(batch) : [];
      const matches = query && joinResults(query, (term) => byTerm[terms.indexOf(term)]);
      batch.forEach((row, index) => {
        if (!sheet.isReadable(row)) this.unreadable.push(row);
        else if (!matches || matches[index]) this.found[this.count++] = row;
      });
      onGrowth?.();
    });

    const unmet = terms.filter(({ key }, index) => key !== undefined && !tester.hasMet(index));
    if (unmet.length > 0) {
      const keys = (await columnsOf(sheet, job)).map(({ name }) => name);
      const known = new Set(keys.map(foldKey));
      const unknown = unmet.find(({ key = '' }) => !known.has(foldKey(key)));
      if (unknown) throw unknownKeyError(unknown, keys);
    }
    this.isComplete = true;
  }

  /** Drops the candidates that cannot match, going by the terms that can be tested without loading a row. */
  private possibleRows(): Uint32Array {
    const { sheet, query, candidates } = this;
    if (!query) return candidates;
    const canMatch = joinResults(
      query,
      (term, isNegated) =>
        sheet.testUnloaded?.(term, candidates) ?? new Uint8Array(candidates.length).fill(isNegated ? 0 : 1),
    );
    return candidates.filter((_, index) => canMatch[index]);
  }

  /** In no particular order. */
  get matches(): Uint32Array {
    return this.found.subarray(0, this.count);
  }

  columns(): ColumnSummary[] {
    this.summarizer.add(this.matches.subarray(this.summarized));
    this.summarized = this.count;
    // The columns that name a row come first, then those that the query mentions.
    const asked = [...this.sheet.naming, ...this.queryKeys].map(foldKey);
    const rankOf = ({ name }: ColumnSummary): number =>
      asked.includes(foldKey(name)) ? asked.indexOf(foldKey(name)) : asked.length;
    const isAsked = ({ name }: ColumnSummary): boolean => this.queryKeys.some((key) => foldKey(key) === foldKey(name));
    return this.summarizer
      .columns()
      .map((column) => (isAsked(column) ? { ...column, isDefault: true } : column))
      .sort((a, b) => rankOf(a) - rankOf(b));
  }

  /** `shown` gives the cells to sort by, where those on screen are not the stored ones. */
  rows(sort?: Sort, shown: CellReader = this.sheet): Promise<Uint32Array> {
    const { sheet, matches, isComplete } = this;
    return this.orders.get(JSON.stringify([sort, !sort || shown === sheet, matches.length, isComplete]), async () => {
      if (sort) return sortRows(shown, await this.rows(), sort);
      return isComplete ? sheet.inOrder(matches) : matches;
    });
  }
}

const allColumns = new WeakMap<Sheet, ColumnSummary[]>();

/** Every key that some row has. */
export async function columnsOf(sheet: Sheet, job: Job): Promise<ColumnSummary[]> {
  let columns = allColumns.get(sheet);
  if (!columns) {
    const summarizer = sheet.summarizer();
    await sheet.load(sheet.rows, job, (batch) => summarizer.add(batch));
    columns = summarizer.columns();
    allColumns.set(sheet, columns);
  }
  return columns;
}

/** Typed column names as the sheet spells them. A formula stays as it is. */
export async function resolveColumns(selection: Selection, typed: readonly string[], job: Job): Promise<string[]> {
  const spellings = (columns: ColumnSummary[]): Map<string, string> =>
    new Map(columns.map(({ name }) => [foldKey(name), name]));
  let known = spellings(selection.columns());
  if (typed.some((name) => !known.has(foldKey(name)))) known = spellings(await columnsOf(selection.sheet, job));
  return typed.map((name) => {
    const spelled = known.get(foldKey(name));
    const keys = spelled === undefined ? (parseFormula(name)?.keys ?? [name]) : [];
    const unknown = keys.find((key) => !known.has(foldKey(key)));
    if (unknown !== undefined) throw invalid(describeUnknownKey(unknown, nearestKey(unknown, [...known.values()])));
    return spelled ?? name;
  });
}
