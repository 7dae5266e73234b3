import { type Bytes, concat } from '../../../bytes/arrays';
import { formatCount } from '../../../model/wording';
import { guardNote } from '../../../workspace/sheets/guard-note';
import type { TableMarkup } from '../../../workspace/sheets/markup';
import { api } from '../../api';
import { downloadSink } from '../../save/download';
import { fill } from '../../save/sink';
import { runJob } from '../../state/jobs';
import { copyText, notify, showFailure } from '../../state/messages';
import { columnNamesOf } from './columns';
import { type SheetView, selectedCells } from './sheet-view';

const MAX_COPIED_CELLS = 2_000_000;

/** Every row of the result, in the order and with the columns on screen. */
export function exportRows({ request, summary, columns }: SheetView, name: string, format: 'csv' | 'json'): void {
  const block = {
    ...request,
    start: 0,
    count: summary.rowCount,
    columns: columnNamesOf(columns),
    format,
    withHeader: true,
  };
  const fileName = `${name}.${format}`;
  void runJob('Exporting', async (options) => {
    const guarded = await fill(fileName, downloadSink(fileName), (onPiece) =>
      api.tables.write(block, { ...options, onPiece }),
    );
    if (guarded > 0) notify(`In ${fileName}, ${guardNote(guarded)}`);
  });
}

/** Whole columns are copied with their names. */
export function copyCells(view: SheetView): void {
  const { first, last } = selectedCells(view);
  const columns = columnNamesOf(view.columns.slice(first.column, last.column + 1));
  const count = last.row - first.row + 1;
  if (count * columns.length > MAX_COPIED_CELLS) {
    return showFailure(`At most ${formatCount(MAX_COPIED_CELLS)} cells can be copied. Export the rows as CSV instead`);
  }
  const withHeader = count === view.summary.rowCount && count * columns.length > 1;
  const block = { ...view.request, start: first.row, count, columns, format: 'tsv', withHeader } as const;
  void runJob('Copying', async (options) => {
    const pieces: Bytes[] = [];
    await api.tables.write(block, { ...options, onPiece: (piece) => void pieces.push(piece) });
    copyText(new TextDecoder().decode(concat(pieces)).replace(/\r\n$/, ''));
  });
}

const MAX_POSTED_CELLS = 200_000;

/** The selected cells or, where only one is selected, the whole result. */
export function copyAsTable(view: SheetView, markup: TableMarkup): void {
  const { first, last } = selectedCells(view);
  const isWhole = first.row === last.row && first.column === last.column;
  const shown = isWhole ? view.columns : view.columns.slice(first.column, last.column + 1);
  const [start, count] = isWhole ? [0, view.summary.rowCount] : [first.row, last.row - first.row + 1];
  if (count * shown.length > MAX_POSTED_CELLS) {
    return showFailure(
      `A table to post can have at most ${formatCount(MAX_POSTED_CELLS)} cells. Select fewer, or narrow the query`,
    );
  }
  const [columns, bools] = [shown, shown.filter(({ isBool }) => isBool)].map(columnNamesOf);
  void runJob('Copying', async (options) =>
    copyText(await api.tables.markup({ ...view.request, start, count, columns, bools, markup }, options)),
  );
}
