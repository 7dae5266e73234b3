import { TableProperties } from 'lucide-react';
import { extensionOf } from '../../model/paths';
import { api } from '../api';
import { lazy } from '../controls/lazy';
import { type Feature, isWholeStack, Rank, type SetSubject } from '../feature';
import { UnpackAhead } from './UnpackAhead';

const views = (): Promise<typeof import('./views')> => import('./views');

/** More than this is not unpacked just because the selection passes over it, unless they lie in one folder. */
const MAX_RECORDS_UNASKED = 5000;

function rankOfRecords(subject: SetSubject): number | undefined {
  const { hasRecords, fileCount, ownFileCount } = subject.totals;
  if (!hasRecords) return undefined;
  const isSmall =
    'folder' in subject.of && fileCount <= MAX_RECORDS_UNASKED && (ownFileCount > 0 || !isWholeStack(subject));
  return isSmall || ownFileCount === fileCount ? Rank.best : Rank.extra;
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
  async takeAdded(stack, folder, inputs) {
    const templates = inputs.filter(({ path }) => extensionOf(path) === stack.recordExtensions?.template);
    const [csv, ...others] = inputs.filter((input) => !templates.includes(input));
    if (!csv || others.length > 0 || extensionOf(csv.path) !== 'csv') return inputs;
    // Elsewhere a CSV is a file like any other.
    if (!(await api.tree.totals({ stack: stack.id, of: { folder } })).hasRecords) return inputs;
    (await import('./editing/EditDialogs')).showCsvImport(stack.id, csv, templates);
    return [];
  },
  Companion: ({ stack }) => stack.hasRecords && <UnpackAhead stack={stack} onStart={views} />,
  shortcuts: [
    { keys: 'F2 Ctrl+V Delete', label: 'In a grid: edit the cell, paste, clear the selected cells' },
    { keys: 'Enter Space', label: 'In a grid: open the record, or pick the row to compare' },
    { keys: 'S M + -', label: 'In a grid: sort the column, open its menu, resize it' },
    { keys: 'Ctrl+A Ctrl+C', label: 'In a grid: select all, and copy for a spreadsheet' },
  ],
};
