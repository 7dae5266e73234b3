import { foldKey, shortestFloat } from '../../model/records';
import type { Cell, Table, TableColumn } from '../../model/shapes/table';
import { type Formula, parseFormula, withFormulas } from '../query/formula';
import { matchesCell, valueTestOf } from '../query/matching';
import type { Term } from '../query/query';
import { isFilled, type Sheet, type Summarizer, type Tester } from './sheet';

/** A table in a file. A row is its index in the table. */
export class TableSheet implements Sheet {
  readonly rows: Uint32Array;
  readonly naming: string[];
  private readonly byKey: Map<string, TableColumn>;

  constructor(private readonly table: Table) {
    this.rows = new Uint32Array(table.rowCount).map((_, row) => row);
    this.naming = table.columns.slice(0, 1).map(({ name }) => name);
    this.byKey = new Map(table.columns.map((column) => [foldKey(column.name), column]));
  }

  load: Sheet['load'] = async (rows, _job, take) => take?.(rows);

  isReadable = (): boolean => true;

  inOrder = (rows: Uint32Array): Uint32Array => rows;

  tester(terms: readonly Term[]): Tester {
    const columnsOf = terms.map(({ key }) => (key === undefined ? this.table.columns : this.columnsNamed(key)));
    const test = (rows: Uint32Array, term: Term, columns: TableColumn[]): Uint8Array => {
      // A bare number finds an id, which is how people look into these tables.
      const [inText, whole] = [valueTestOf(term), valueTestOf({ ...term, key: '' })];
      const matcher = { ...whole, text: inText.text };
      const results = new Uint8Array(rows.length);
      for (const { cells, type } of columns) {
        for (let at = 0; at < rows.length; at++) {
          if (results[at] === 0 && matchesCell(matcher, cells[rows[at]] ?? null, type === 'float')) results[at] = 1;
        }
      }
      return results;
    };
    return {
      test: (rows) => terms.map((term, index) => test(rows, term, columnsOf[index])),
      hasMet: (term) => columnsOf[term].length > 0,
    };
  }

  summarizer(): Summarizer {
    const columns = this.table.columns.map(({ name, type, settingId, isReadOnly }) => {
      return { name, isNumeric: type !== 'text', filled: 0, isDefault: true, settingId, isReadOnly };
    });
    return {
      add: (rows) => {
        this.table.columns.forEach(({ cells }, column) => {
          for (const row of rows) if (isFilled(cells[row] ?? null)) columns[column].filled++;
        });
      },
      columns: () => columns,
    };
  }

  read(rows: ArrayLike<number>, names: readonly string[]): Cell[][] {
    const formulaOf = (name: string): Formula | undefined =>
      this.byKey.has(foldKey(name)) ? undefined : parseFormula(name);
    return withFormulas(names, formulaOf, (stored) => (some) => Array.from(some, this.rowReader(stored)))(rows);
  }

  /** Reads one row after another. A row past the end is empty. */
  rowReader(names: readonly string[]): (row: number) => Cell[] {
    const columns = names.map((name) => this.byKey.get(foldKey(name)));
    return (row) =>
      columns.map((column) => {
        const cell = column?.cells[row] ?? null;
        if (column?.type !== 'float' || cell === null || typeof cell === 'string') return cell;
        return typeof cell === 'number' ? shortestFloat(cell) : cell.map((value) => shortestFloat(Number(value)));
      });
  }

  linkOf(name: string): TableColumn['link'] {
    return this.byKey.get(foldKey(name))?.link;
  }

  private columnsNamed(key: string): TableColumn[] {
    const column = this.byKey.get(foldKey(key));
    return column ? [column] : [];
  }
}
