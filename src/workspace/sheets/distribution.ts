import { numberIn } from '../query/matching';
import { cellValues, type Sheet } from './sheet';

const BIN_COUNT = 24;
const COMMON_COUNT = 12;

export interface Distribution {
  /** How many of the rows have the column at all. */
  rowCount: number;
  /** Over every finite number, each of an array's and those stored as text included. The bins divide `min` to `max` evenly. */
  numbers?: { min: number; median: number; mean: number; max: number; bins: number[] };
  distinctCount: number;
  common: ValueCount[];
}

export type ValueCount = [value: string | number, rows: number];

/** A column's distinct values, the most common first. */
export function countValues(sheet: Sheet, rows: Uint32Array, column: string): ValueCount[] {
  const counts = new Map<string | number, number>();
  for (const [cell] of sheet.read(rows, [column])) {
    const values = cellValues(cell);
    for (const value of values.length > 1 ? new Set(values) : values) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

export function distributionOf(sheet: Sheet, rows: Uint32Array, column: string): Distribution {
  const present = sheet.read(rows, [column]).filter(([cell]) => cell !== null);
  const numbers = present
    .flatMap(([cell]) => cellValues(cell).map((value) => numberIn(value) ?? Number.NaN))
    .filter((value) => Number.isFinite(value));
  const counts = countValues(sheet, rows, column);
  return {
    rowCount: present.length,
    numbers: numbers.length > 0 ? describeNumbers(Float64Array.from(numbers).sort()) : undefined,
    distinctCount: counts.length,
    common: counts.slice(0, COMMON_COUNT),
  };
}

function describeNumbers(sorted: Float64Array): Distribution['numbers'] {
  const [min, max] = [sorted[0], sorted[sorted.length - 1]];
  const bins = Array<number>(max > min ? BIN_COUNT : 1).fill(0);
  let sum = 0;
  for (const value of sorted) {
    sum += value;
    bins[value === max ? bins.length - 1 : Math.floor(((value - min) / (max - min)) * bins.length)]++;
  }
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  return { min, median, mean: sum / sorted.length, max, bins };
}
