import type { TableEdit } from '../../../library/page/table-edits';
import { plural } from '../../../model/wording';
import type { TableSource } from '../../../workspace/grid/sources';
import { api } from '../../api';
import { notifyOfEdit } from '../../edits/undo-notice';
import { runJob } from '../../state/jobs';
import { notify } from '../../state/messages';
import { applyChange } from '../../state/stacks';
import { columnNamesOf } from '../view/columns';
import { type SheetView, selectedCells } from '../view/sheet-view';
import { showCellEdit } from './EditDialogs';

/** Gives nothing if the edit failed, or if it has to ask for types first. */
async function apply(label: string, edit: TableEdit): Promise<{ rowCount: number; notes: string[] } | undefined> {
  const result = await runJob(
    label,
    async (options) => (await api.tables.applyEdit(edit, options)) ?? showCellEdit(edit),
  );
  if (result) await applyChange(result);
  return result || undefined;
}

/** Empty text clears the selected cells. */
export async function pasteCells(view: SheetView, text: string): Promise<void> {
  const { first, last } = selectedCells(view);
  const { stack } = view.request.source;
  const columns = columnNamesOf(view.columns.slice(first.column));
  const paste = { text, columns, width: last.column - first.column + 1, height: last.row - first.row + 1 };
  // The default columns follow what differs, and would move under the cursor.
  view.update({ columns: columnNamesOf(view.columns) });
  const result = await apply('Pasting', { ...view.request, stack, start: first.row, paste });
  if (!result) return;
  const notes = result.notes.map((note) => `; ${note}`).join('');
  if (result.rowCount === 0) notify(`Nothing changed${notes}`);
  else notifyOfEdit(`Changed ${plural(result.rowCount, 'row')}${notes}`, stack);
}

/** New rows are at the end of the file, so that no row's number changes. This shows the first of them. */
export function showNewRows({ summary, state, update }: SheetView): void {
  const cursor = { row: summary.candidateCount, column: state.cursor.column };
  update({ query: '', sort: undefined, cursor, anchor: cursor });
}

export async function cloneOrDeleteRows(
  view: SheetView,
  source: TableSource,
  action: 'clone' | 'delete',
): Promise<void> {
  const { first, last } = selectedCells(view);
  const count = last.row - first.row + 1;
  const edit = { ...view.request, source, stack: source.stack, action, start: first.row, count };
  if (!(await apply('Changing rows', edit))) return;
  if (action === 'clone') showNewRows(view);
  else view.update({ cursor: first, anchor: first });
  const rows = plural(count, 'row');
  notifyOfEdit(action === 'clone' ? `Cloned ${rows} to the end of the table` : `Deleted ${rows}`, source.stack);
}
