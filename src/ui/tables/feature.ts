import { TableProperties } from 'lucide-react';
import { lazy } from '../controls/lazy';
import { type Feature, Rank, type SetSubject } from '../feature';

const views = (): Promise<typeof import('./views')> => import('./views');

/** More than this is not unpacked just because the selection passes over it. */
const MAX_RECORDS_UNASKED = 5000;

function rankOfRecords({ totals }: SetSubject): number | undefined {
  if (!totals.hasRecords) return undefined;
  return totals.ownFileCount > 0 && totals.fileCount <= MAX_RECORDS_UNASKED ? Rank.best : Rank.extra;
}

export const tables: Feature = {
  viewers: { table: lazy(async () => ({ default: (await views()).TableViewer })) },
  setTabs: [
    {
      id: 'records',
      label: 'Records',
      rank: rankOfRecords,
      View: lazy(async () => ({ default: (await views()).RecordsTab })),
    },
  ],
  tools: [
    {
      id: 'query',
      icon: TableProperties,
      label: 'Query',
      keys: 'Ctrl+Shift+Y',
      isOffered: ({ hasRecords }) => hasRecords,
      View: lazy(async () => ({ default: (await views()).QueryTool })),
    },
  ],
  shortcuts: [
    { keys: 'Enter Space', label: 'In a grid: open the record, or pick the row to compare' },
    { keys: 'S M + -', label: 'In a grid: sort the column, open its menu, resize it' },
    { keys: 'Ctrl+A Ctrl+C', label: 'In a grid: select all, and copy for a spreadsheet' },
  ],
};
