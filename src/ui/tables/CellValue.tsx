import type { ReactNode } from 'react';
import type { Cell } from '../../model/shapes/table';
import { cellValues } from '../../workspace/tables/sheet';
import { Sparkline } from './Sparkline';

/** More than the widest cell shows; the rest would only slow the page. */
const MAX_SHOWN_VALUES = 200;
const MAX_SHOWN_LENGTH = 2000;

export function CellValue({ cell }: { cell: Cell }): ReactNode {
  if (cell === null) return null;
  const values = cellValues(cell);
  const text = values.slice(0, MAX_SHOWN_VALUES).join('; ').slice(0, MAX_SHOWN_LENGTH);
  return (
    <>
      {typeof cell === 'object' && typeof cell[0] === 'number' && <Sparkline values={cell as number[]} />}
      <span className={cell === 0 ? 'clipped muted' : 'clipped'} title={typeof cell === 'number' ? undefined : text}>
        {text}
      </span>
    </>
  );
}
