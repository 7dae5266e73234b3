import { useMemo } from 'react';
import type { GridSource } from '../../../workspace/grid/sources';
import { type ColumnSummary, cellText } from '../../../workspace/sheets/sheet';
import { api } from '../../api';
import { useCall } from '../../hooks/use-call';
import { columnNamesOf, widthFor } from '../view/columns';

const SAMPLE_ROWS = 200;
const SAMPLE_COLUMNS = 256;

/** Widths for a table's columns, by its first rows. Records get none, since they show names and pictures for their values. */
export function useFittedWidths(source: GridSource, summaries?: readonly ColumnSummary[]): ReadonlyMap<string, number> {
  const columns = 'file' in source && summaries ? columnNamesOf(summaries.slice(0, SAMPLE_COLUMNS)) : undefined;
  const { value, input } = useCall(
    api.tables.rows,
    columns && { source, query: '', start: 0, count: SAMPLE_ROWS, columns },
  );
  return useMemo(() => {
    const longest = (slot: number): number =>
      Math.max(0, ...(value?.rows ?? []).map(({ cells }) => cellText(cells[slot]).length));
    return new Map(input?.columns.map((name, slot) => [name, widthFor(longest(slot))]));
  }, [value, input]);
}
