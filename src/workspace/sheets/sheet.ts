import type { Job } from '../../model/job';
import type { Cell } from '../../model/shapes/table';
import type { Term } from '../query/query';

/** What some rows hold under one key. */
export interface ColumnSummary {
  name: string;
  isNumeric: boolean;
  /** Its cells are 0 and 1, and are shown as false and true. */
  isBool?: boolean;
  /** How many of the rows have a value here other than zero. */
  filled: number;
  /** Whether it is shown until the user chooses. */
  isDefault: boolean;
  /** The `Setting` that changes how it is read. */
  settingId?: string;
  isReadOnly?: boolean;
}

/** Takes rows a batch at a time. */
export interface Summarizer {
  add(rows: Uint32Array): void;
  /** In the order in which they are best shown. */
  columns(): ColumnSummary[];
}

export interface Tester {
  /** For each term, a byte per row that is 1 where it matches. */
  test(rows: Uint32Array): Uint8Array[];
  /** Whether a row tested so far had the key of that term. */
  hasMet(term: number): boolean;
}

/** Rows with named values, which is all that queries and the grid know: the records of a stack, or a table in a file. */
export interface Sheet {
  /** Rows are numbers that only the sheet understands. */
  readonly rows: Uint32Array;
  /** The columns that say which row this is. They come first, and the very first stays in view. */
  readonly naming: readonly string[];
  /** A byte per row that is 1 where the term matches, if that can be told without loading them. */
  testUnloaded?(term: Term, rows: Uint32Array): Uint8Array | undefined;
  /** Makes `rows` available to the methods below, and hands them to `take` a batch at a time. */
  load(rows: Uint32Array, job: Job, take?: (batch: Uint32Array) => void): Promise<void>;
  isReadable(row: number): boolean;
  /** The order when no column is sorted. */
  inOrder(rows: Uint32Array): Uint32Array;
  tester(terms: readonly Term[]): Tester;
  summarizer(): Summarizer;
  /** A list of cells for each of `rows`. Floats come as the numbers that are displayed. */
  read(rows: ArrayLike<number>, columns: readonly string[]): Cell[][];
}

export type CellReader = Pick<Sheet, 'read'>;

export const cellValues = (cell: Cell): readonly (number | string)[] =>
  cell === null ? [] : typeof cell === 'object' ? cell : [cell];

/** The values of an array are joined by semicolons. */
export const cellText = (cell: Cell): string => cellValues(cell).join(';');

export const boolText = (value: number | string): string =>
  value === 0 || value === 1 ? `${value === 1}` : `${value}`;

/** Whether a cell holds anything but zeros and empty text. */
export const isFilled = (cell: Cell): boolean =>
  typeof cell === 'object' ? cellValues(cell).some(Boolean) : Boolean(cell);
