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
}

export interface Table {
  rowCount: number;
  columns: TableColumn[];
}
