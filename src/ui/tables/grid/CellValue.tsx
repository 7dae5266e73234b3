import type { ReactElement, ReactNode } from 'react';
import type { SortedRequest } from '../../../library/page/tables';
import type { Cell } from '../../../model/shapes/table';
import { cellValues } from '../../../workspace/sheets/sheet';
import { useMeaning } from '../../records/values/lookups';
import { Sparkline } from '../../records/values/Sparkline';
import { StringValue } from '../../records/values/StringValue';

/** More than the widest cell shows; the rest would only slow the page. */
const MAX_SHOWN_VALUES = 200;
const MAX_SHOWN_LENGTH = 2000;

function RecordString({ value, request }: { value: string; request: SortedRequest }): ReactElement {
  const meaning = useMeaning({ stack: request.source.stack, value });
  const isHidden = meaning?.kind === 'text' && !request.tagsAsText;
  return (
    <span className="string-cell">
      <StringValue value={value} meaning={isHidden ? undefined : meaning} tabIndex={-1} />
    </span>
  );
}

export function CellValue({ cell, request }: { cell: Cell; request: SortedRequest }): ReactNode {
  if (cell === null) return null;
  const values = cellValues(cell);
  if ('scope' in request.source && typeof values[0] === 'string') {
    return (
      <>
        <RecordString value={values[0]} request={request} />
        {values.length > 1 && (
          <span className="badge" title={values.slice(1, MAX_SHOWN_VALUES).join('\n')}>
            +{values.length - 1}
          </span>
        )}
      </>
    );
  }
  const text = values.slice(0, MAX_SHOWN_VALUES).join('; ').slice(0, MAX_SHOWN_LENGTH);
  return (
    <>
      {typeof cell === 'object' && typeof cell[0] === 'number' && <Sparkline values={cell as number[]} />}
      <span className={cell === 0 ? 'clipped muted' : 'clipped'} title={text}>
        {text}
      </span>
    </>
  );
}
