import type { ReactElement, ReactNode } from 'react';
import { colouredSpans } from '../../../assets/tables/hash-table/colours';
import type { SortedRequest } from '../../../library/page/tables';
import { plainText } from '../../../model/record-rules';
import type { Cell } from '../../../model/shapes/table';
import { boolText, cellValues } from '../../../workspace/sheets/sheet';
import { GameText } from '../../records/values/GameText';
import { useMeaning } from '../../records/values/lookups';
import { Sparkline } from '../../records/values/Sparkline';
import { StringValue } from '../../records/values/StringValue';

/** More than the widest cell shows; the rest would only slow the page. */
const MAX_SHOWN_VALUES = 200;
const MAX_SHOWN_LENGTH = 2000;
const MAX_WHOLE_LENGTH = 100_000;

function RecordString({ value, request }: { value: string; request: SortedRequest }): ReactElement {
  const meaning = useMeaning({ stack: request.source.stack, value });
  const isHidden = meaning?.kind === 'text' && !request.tagsAsText;
  return (
    <span className="string-cell">
      <StringValue value={value} meaning={isHidden ? undefined : meaning} tabIndex={-1} />
    </span>
  );
}

export function CellValue({
  cell,
  request,
  isBool,
}: {
  cell: Cell;
  request: SortedRequest;
  isBool?: boolean;
}): ReactNode {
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
  const text = values
    .slice(0, MAX_SHOWN_VALUES)
    .map(isBool ? boolText : String)
    .join('; ')
    .slice(0, MAX_SHOWN_LENGTH);
  const spans = colouredSpans(text.replace(/\s*\n\s*/g, ' ↵ '));
  return (
    <>
      {typeof cell === 'object' && typeof cell[0] === 'number' && <Sparkline values={cell as number[]} />}
      <span className={cell === 0 ? 'clipped muted' : 'clipped'} title={plainText(colouredSpans(text))}>
        {spans.some(({ colour }) => colour) ? <GameText spans={spans} /> : plainText(spans)}
      </span>
    </>
  );
}

/** A value is too long for its cell if it has several lines, or more characters than this. */
const LONG_VALUE = 80;

/** The whole of the cell at the cursor, where the grid can show only its start. */
export function WholeCell({ cell, column }: { cell: Cell; column: string }): ReactNode {
  const text = cellValues(cell).join('; ');
  if (text.length <= LONG_VALUE && !text.includes('\n')) return null;
  return (
    <section className="whole-cell" aria-label={`All of ${column}`} tabIndex={0}>
      <GameText spans={colouredSpans(text.slice(0, MAX_WHOLE_LENGTH))} />
      {text.length > MAX_WHOLE_LENGTH && '…'}
    </section>
  );
}
