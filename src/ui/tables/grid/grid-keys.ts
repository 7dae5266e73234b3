import type { KeyboardEvent } from 'react';
import type { GridRow } from '../../../library/page/tables';
import { rowForKey, takesKey } from '../../controls/RowTable';
import { leaveFrom } from '../../controls/way-back';
import { goToFile } from '../../state/navigation';
import { pasteCells } from '../editing/commands';
import type { Position } from '../view/grid-state';
import { copyCells } from '../view/saving';
import { clamped, cycleSort, resize, type SheetView } from '../view/sheet-view';

export const GRID_LABEL = 'Results';
const WIDTH_STEP = 30;

function positionForKey(
  { key, ctrlKey, metaKey }: KeyboardEvent,
  at: Position,
  pageSize: number,
): Position | undefined {
  const far = ctrlKey || metaKey;
  const column = { ArrowLeft: far ? 0 : at.column - 1, ArrowRight: far ? Infinity : at.column + 1 }[key];
  if (column !== undefined) return { ...at, column };
  const row = far ? { ArrowUp: 0, ArrowDown: Infinity }[key] : undefined;
  const wanted = row ?? rowForKey(key, at.row, pageSize);
  return wanted === undefined ? undefined : { ...at, row: wanted };
}

export function openCell(row: GridRow | undefined, index: number, field?: string): void {
  const ref = row?.ref;
  if (ref) leaveFrom(GRID_LABEL, index, () => goToFile(ref, { focus: { field } }));
}

/** `row` is the one at the cursor, if it has arrived. */
export function handleGridKey(
  event: KeyboardEvent,
  view: SheetView,
  row: GridRow | undefined,
  pageSize: number,
  edit: () => void,
): void {
  if (!takesKey(event)) return;
  const at = clamped(view, view.state.cursor);
  const column = view.columns[at.column];
  const wanted = positionForKey(event, at, pageSize);
  const openMenu = (): void => event.currentTarget.querySelector<HTMLElement>('.at-column [aria-haspopup]')?.click();
  const commands: Record<string, (() => void) | undefined> =
    event.ctrlKey || event.metaKey
      ? {
          a: () => view.update({ anchor: { row: Infinity, column: Infinity }, cursor: { row: 0, column: 0 } }),
          c: () => copyCells(view),
        }
      : {
          enter: row?.ref ? () => openCell(row, at.row, column.name) : edit,
          delete: view.summary.isEditable ? () => pasteCells(view, '') : undefined,
          ' ': () => row && view.onPick(row.id),
          s: () => cycleSort(view, column),
          m: openMenu,
          f2: edit,
          escape: () => view.update({ panel: undefined }),
          '+': () => resize(view, column, column.width + WIDTH_STEP),
          '-': () => resize(view, column, column.width - WIDTH_STEP),
        };
  const command = commands[event.key.toLowerCase()];
  if (wanted) {
    const cursor = clamped(view, wanted);
    view.update(event.shiftKey ? { cursor } : { cursor, anchor: cursor });
  } else if (command) command();
  else return;
  event.preventDefault();
}
