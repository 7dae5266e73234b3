import { goTo } from '../../state/navigation';
import { AT_START, type GridLayout, updateGrid } from './grid-state';

export const queryStateKey = (stack: number): string => `${stack} query`;

/** Goes to the Query tool, which drops the question that it had for this one. */
export function openQuery(stack: number, layout: GridLayout): void {
  updateGrid(queryStateKey(stack), {
    className: undefined,
    sort: undefined,
    columns: undefined,
    ...layout,
    ...AT_START,
  });
  goTo({ tool: 'query' });
}
