import { inNaturalOrder } from '../../model/natural-order';
import { numberIn } from '../query/matching';
import { type CellReader, cellText, cellValues } from './sheet';

export interface Sort {
  column: string;
  descending: boolean;
}

/** Numbers by value, also those stored as text, an array by its first, then text in natural order. Empty cells are last either way. */
export function sortRows(sheet: CellReader, rows: Uint32Array, { column, descending }: Sort): Uint32Array {
  const keys = new Float64Array(rows.length);
  const [numbers, texts, empty]: number[][] = [[], [], []];
  const textAt: string[] = [];
  sheet.read(rows, [column]).forEach(([cell], index) => {
    const [stored = ''] = cellValues(cell);
    const first = numberIn(stored) ?? stored;
    if (typeof first === 'string' && first !== '') {
      texts.push(index);
      textAt.push(cellText(cell));
    } else if (typeof first === 'number' && !Number.isNaN(first)) {
      numbers.push(index);
      keys[index] = first;
    } else empty.push(index);
  });

  const ranks = new Map(inNaturalOrder([...new Set(textAt)], (text) => text).map((text, rank) => [text, rank]));
  texts.forEach((index, at) => {
    keys[index] = ranks.get(textAt[at]) ?? 0;
  });
  const direction = descending ? -1 : 1;
  const byKey = (a: number, b: number): number => direction * (keys[a] - keys[b]) || a - b;
  return Uint32Array.from(numbers.sort(byKey).concat(texts.sort(byKey), empty), (index) => rows[index]);
}
