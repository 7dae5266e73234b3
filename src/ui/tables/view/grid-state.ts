import { create } from 'zustand';
import type { Sort } from '../../../workspace/sheets/sort';

/** What makes a result look as it does, and so what a saved query keeps. */
export interface GridLayout {
  query: string;
  className?: string;
  sort?: Sort;
  /** Absent until the user chooses. */
  columns?: string[];
}

export interface Position {
  row: number;
  column: number;
}

export interface GridState extends GridLayout {
  /** Absent until the user chooses; the first column is pinned then. */
  pinned?: string[];
  widths: Record<string, number>;
  /** The selected cells lie between the two. */
  cursor: Position;
  anchor: Position;
  tagsAsText: boolean;
  panel?: 'columns' | 'distribution';
  /** Rows to compare. Their ids hold only for one revision of the stack and of the file's settings. */
  picked?: { revision: string; ids: number[] };
}

export type UpdateGrid = (changes: Partial<GridState>) => void;

const CORNER: Position = { row: 0, column: 0 };
/** For any change that puts other rows under the cursor. */
export const AT_START = { cursor: CORNER, anchor: CORNER };

const UNTOUCHED: GridState = { query: '', widths: {}, tagsAsText: true, ...AT_START };

const useGridStates = create<Record<string, GridState | undefined>>(() => ({}));

export function updateGrid(key: string, changes: Partial<GridState>): void {
  useGridStates.setState((states) => ({ [key]: { ...(states[key] ?? UNTOUCHED), ...changes } }));
}

/** It outlives the grid, so that Back from a record returns to the same result. */
export const useGridState = (key: string): GridState => useGridStates((states) => states[key] ?? UNTOUCHED);
