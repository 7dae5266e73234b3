import { floatText } from '../../model/records';
import type { Table, TableColumn } from '../../model/shapes/table';
import { cellText } from '../sheets/sheet';
import { align } from './align';
import { type Both, mapBoth, SIDES, type SideName } from './change';
import { type Pairing, pairBy } from './pairing';

/** A cell that differs or, without `column`, a whole row that only one version has. An empty cell has no text. */
export interface CellChange extends Partial<Both<string>> {
  /** What the first column holds and, where that does not tell the row from others, "#" and the row's number. */
  row: string;
  column?: string;
}

export const NO_TABLE: Table = { rowCount: 0, columns: [] };

function textAt(column: TableColumn | undefined, row: number): string {
  const cell = column?.cells[row] ?? null;
  return column?.type === 'float' && typeof cell === 'number' ? floatText(cell) : cellText(cell);
}

const rowText = (columns: readonly TableColumn[], row: number, separator: string): string =>
  columns.map((column) => textAt(column, row)).join(separator);

/** Columns go by their names, and rows by their first cells unless those mostly repeat. */
export function compareCells(tables: Both<Table>): CellChange[] {
  const named = pairBy(
    mapBoth(tables, (table) => table.columns),
    ({ name }) => name,
  );
  const columns: Partial<Both<TableColumn>>[] = [
    ...named.pairs,
    ...named.left.before.map((before) => ({ before })),
    ...named.left.after.map((after) => ({ after })),
  ];
  const rows = mapBoth(tables, ({ rowCount }) => Array.from({ length: rowCount }, (_, row) => row));
  const ids = mapBoth(rows, (list, side) => list.map((row) => textAt(tables[side].columns[0], row)));
  const repeated = new Set([...repeatsIn(ids.before), ...repeatsIn(ids.after)]);
  const hasIds = SIDES.every((side) => new Set(ids[side]).size * 2 >= ids[side].length);
  const sharedText = (row: number, side: SideName): string =>
    rowText(
      named.pairs.map((pair) => pair[side]),
      row,
      '\0',
    );
  const { pairs, left } = hasIds
    ? pairByIds(rows, ids, (row, side) => (repeated.has(ids[side][row]) ? sharedText(row, side) : ''))
    : pairInOrder(mapBoth(rows, (list, side) => list.map((row) => sharedText(row, side))));
  const nameOf = (row: number, side: SideName): string => {
    const id = ids[side][row];
    return id === '' || repeated.has(id) ? `${id} #${row + 1}`.trimStart() : id;
  };

  const changes: CellChange[] = [];
  for (const pair of pairs) {
    for (const column of columns) {
      if (column.before?.cells[pair.before] === column.after?.cells[pair.after]) continue;
      const { before, after } = mapBoth(pair, (row, side) => textAt(column[side], row) || undefined);
      const name = (column.after ?? column.before)?.name;
      if (before !== after) changes.push({ row: nameOf(pair.after, 'after'), column: name, before, after });
    }
  }
  const whole = mapBoth(left, (list, side) =>
    list.map((row) => ({ row: nameOf(row, side), [side]: rowText(tables[side].columns, row, ' | ') })),
  );
  return [...changes, ...whole.before, ...whole.after];
}

function repeatsIn(ids: readonly string[]): string[] {
  const seen = new Set<string>();
  return ids.filter((id) => seen.size === seen.add(id).size);
}

/** Of the rows that share an id, those with equal contents pair first, and the rest in their order. */
function pairByIds(
  rows: Both<number[]>,
  ids: Both<string[]>,
  contentOf: (row: number, side: SideName) => string,
): Pairing {
  const equal = pairBy(rows, (row, side) => `${ids[side][row]}\0${contentOf(row, side)}`);
  const { pairs, left } = pairBy(equal.left, (row, side) => ids[side][row]);
  return { pairs: [...equal.pairs, ...pairs].sort((a, b) => a.after - b.after), left };
}

/** Equal rows anchor the two tables; between them, rows go by position. */
function pairInOrder(texts: Both<string[]>): Pairing {
  const pairing: Pairing = { pairs: [], left: { before: [], after: [] } };
  let before = 0;
  let after = 0;
  for (const edit of align(texts).edits) {
    while (before < edit.before.end && after < edit.after.end) pairing.pairs.push({ before: before++, after: after++ });
    while (before < edit.before.end) pairing.left.before.push(before++);
    while (after < edit.after.end) pairing.left.after.push(after++);
  }
  while (after < texts.after.length) pairing.pairs.push({ before: before++, after: after++ });
  return pairing;
}
