import type { Table } from '../../../model/shapes/table';
import { checkTableSize } from '../../common/tables';

export type MapRow = readonly (string | number | null)[];

/** A table whose cells keep their types, so that a name such as "300" stays a text. */
export function tableOfCells(names: readonly string[], rows: readonly MapRow[]): Table {
  checkTableSize(rows.length, names.length);
  const columns = names.map((name, index) => {
    const cells = rows.map((row) => (row[index] === '' ? null : row[index]));
    const isNumeric = cells.some((cell) => cell !== null) && cells.every((cell) => typeof cell !== 'string');
    return { name, type: isNumeric ? ('number' as const) : ('text' as const), cells };
  });
  return { rowCount: rows.length, columns };
}

/** The table of a map's name, author and the like. Those that are empty are left out. */
export const tableOfProperties = (properties: Record<string, string | number | undefined>): Table =>
  tableOfCells(
    ['property', 'value'],
    Object.entries(properties).flatMap(([name, value]) => (value === undefined || value === '' ? [] : [[name, value]])),
  );

export const namesOfFlags = (flags: number, names: Readonly<Record<number, string>>): string =>
  Object.entries(names)
    .flatMap(([flag, name]) => (flags & Number(flag) ? name : []))
    .join(', ');
