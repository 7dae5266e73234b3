import { useMemo } from 'react';
import type { GridRequest } from '../../../library/page/tables';
import { baseName } from '../../../model/paths';
import type { Cell } from '../../../model/shapes/table';
import { cellText, cellValues } from '../../../workspace/sheets/sheet';
import { api } from '../../api';
import { useCall } from '../../hooks/use-call';
import { widthFor } from '../view/columns';

const SAMPLE_ROWS = 200;
const SAMPLE_COLUMNS = 256;
/** The characters that a record's string takes beside itself, for a part of its folder or a picture. */
const LINK_EXTRA = 4;
const CUT_PART = 0.1;
const SPARKLINE_LENGTH = 8;

/** A record's path shows little more than its file's name. */
function lengthOf(cell: Cell, isOfRecord: boolean): number {
  const [first] = cellValues(cell);
  if (isOfRecord && typeof first === 'string')
    return baseName(first.replaceAll('\\', '/')).length + (/[\\/]/.test(first) ? LINK_EXTRA : 0);
  return cellText(cell).length + (Array.isArray(cell) ? SPARKLINE_LENGTH + cell.length : 0);
}

/** Widths for columns, by the first rows of a finished result. A table keeps its widths whatever the query. */
export function useFittedWidths(
  request: GridRequest | undefined,
  names: readonly string[],
): ReadonlyMap<string, number> {
  const isOfRecords = request !== undefined && 'scope' in request.source;
  const columns = names.slice(0, SAMPLE_COLUMNS);
  const sample = request && {
    ...request,
    query: isOfRecords ? request.query : '',
    start: 0,
    count: SAMPLE_ROWS,
    columns,
  };
  const { value, input } = useCall(api.tables.rows, sample);
  return useMemo(() => {
    const longest = (slot: number): number => {
      const lengths = (value?.rows ?? []).map(({ cells }) => lengthOf(cells[slot], isOfRecords)).sort((a, b) => b - a);
      // In records, a few long strings are not worth the room. A number is never cut.
      const isText = isOfRecords && value?.rows.some(({ cells }) => typeof cells[slot] === 'string');
      return lengths[isText ? Math.floor(lengths.filter(Boolean).length * CUT_PART) : 0] ?? 0;
    };
    return new Map(input?.columns.map((name, slot) => [name, widthFor(longest(slot))]));
  }, [value, input, isOfRecords]);
}
