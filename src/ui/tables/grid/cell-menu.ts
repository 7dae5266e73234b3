import type { GridRow } from '../../../library/page/tables';
import type { MenuItem } from '../../controls/Menu';
import { itemsForFile } from '../../menus/context-items';
import { currentStack } from '../../state/store';
import { pasteCells } from '../editing/commands';
import type { Position } from '../view/grid-state';
import { copyCells } from '../view/saving';
import { cycleSort, isEditable, type SheetView, selectedCells } from '../view/sheet-view';

/** A cell among the selected ones stands for them all, and any other becomes the selection. */
export async function itemsForCell(
  shown: SheetView,
  at: Position,
  row: GridRow,
  edit: () => void,
): Promise<MenuItem[]> {
  const { first, last } = selectedCells(shown);
  const isSelected = at.row >= first.row && at.row <= last.row && at.column >= first.column && at.column <= last.column;
  const selection = isSelected ? {} : { cursor: at, anchor: at };
  shown.update(selection);
  const view = { ...shown, state: { ...shown.state, ...selection } };
  const column = view.columns[at.column];
  const canEdit = isEditable(view, column.name);
  const stack = currentStack();
  return [
    { label: 'Copy', keys: 'Ctrl+C', run: () => copyCells(view) },
    canEdit && { label: 'Edit the cell', keys: 'F2', run: edit },
    canEdit && view.summary.isEditable && { label: 'Clear', keys: 'Del', run: () => pasteCells(view, '') },
    { label: `Sort by ${column.name}`, keys: 'S', run: () => cycleSort(view, column) },
    {
      label: 'Pick the row to compare',
      keys: 'Space',
      checked: view.picked.includes(row.id),
      run: () => view.onPick(row.id),
    },
    ...(row.ref && stack ? ['separator' as const, ...withoutKeys(await itemsForFile(stack, row.ref))] : []),
  ];
}

/** In a grid, the tree's keys act on cells. */
const withoutKeys = (items: MenuItem[]): MenuItem[] =>
  items.map((item) => (typeof item === 'object' && 'run' in item ? { ...item, keys: undefined } : item));
