/** `null` is an empty cell. An array is a field with several values. */
export type Cell = number | string | null | readonly number[] | readonly string[];

export interface TableColumn {
  /** Unique within the table, whatever the case. */
  name: string;
  /** `float` holds 32-bit floats, shown by their shortest text. A `text` column may hold numbers among its strings. */
  type: 'number' | 'float' | 'text';
  cells: ArrayLike<Cell>;
  /** The `Setting` that changes how this column is read. The grid offers it in the column's menu. */
  settingId?: string;
  /** Set for a column that is not stored, such as a row's number. */
  isReadOnly?: boolean;
  /**
   * Set where cells name files. `path` has a `*` for the cell's text, and `role` is that of a `Reference`.
   * With `keyColumn`, `path` is another table, and a cell names the row that has its value in that column.
   */
  link?: { role: string; path: string; keyColumn?: string };
}

export interface Table {
  rowCount: number;
  columns: TableColumn[];
}

/** New cells of one row as they were typed, by the index of their column. Empty text clears a cell. */
export type CellTexts = ReadonlyMap<number, string>;

/** Changes to a table. Rows are the indexes that they have before any of the changes. */
export interface TableChanges {
  changed: ReadonlyMap<number, CellTexts>;
  removed: ReadonlySet<number>;
  /** They go to the end, since many tables are looked up by row number. Without `copyOf` a row starts empty. */
  added: readonly { copyOf?: number; texts: CellTexts }[];
}
