import type { ReactElement } from 'react';
import { formatCount, plural } from '../../model/wording';
import { narrowed } from '../../workspace/query/narrow';
import type { Distribution } from '../../workspace/sheets/distribution';
import { boolText } from '../../workspace/sheets/sheet';
import { api } from '../api';
import { useCall } from '../hooks/use-call';
import { CellValue } from './grid/CellValue';
import { clamped, type SheetView } from './view/sheet-view';

const STATISTICS = { min: 'Least', median: 'Median', mean: 'Mean', max: 'Most' } as const;

const rounded = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(7)));

/** About the column that the cursor is in. A click on a value narrows the query to it. */
export function DistributionPanel({ view, onRun }: { view: SheetView; onRun(query: string): void }): ReactElement {
  const { source, query } = view.request;
  const { name } = view.columns[clamped(view, view.state.cursor).column];
  const asked = view.summary.isComplete ? { source, query, column: name } : undefined;
  const { value, input } = useCall(api.tables.distribution, asked);
  const shown = input?.column ?? name;
  const summary = view.summary.columns.find((column) => column.name === shown);
  return (
    <aside className="side-panel distribution" aria-label="Distribution">
      <h3 className="clipped">{shown}</h3>
      {value && (
        <>
          <p className="muted">
            {plural(value.distinctCount, 'value')} in {plural(value.rowCount, 'row')}
          </p>
          {value.numbers && !summary?.isBool && value.numbers.max > value.numbers.min && (
            <Histogram {...value.numbers} />
          )}
          <p className="common-head muted">
            <span>Most common</span>
            <span>Rows</span>
          </p>
          <ul aria-label="Most common values">
            {value.common.map(([found, count]) => (
              <li key={`${typeof found} ${found}`}>
                <button
                  type="button"
                  disabled={!summary}
                  aria-label={`${summary?.isBool ? boolText(found) : found}, ${plural(count, 'row')}`}
                  title={`Keep the rows with ${found}`}
                  onClick={() => onRun(narrowed(query, shown, found))}
                >
                  <span className="common-value" inert>
                    <CellValue cell={found} request={view.request} isBool={summary?.isBool} />
                  </span>
                  <span className="muted">{formatCount(count)}</span>
                </button>
              </li>
            ))}
          </ul>
          <p className="muted">Select a cell to see its column here.</p>
        </>
      )}
    </aside>
  );
}

function Histogram(numbers: NonNullable<Distribution['numbers']>): ReactElement {
  const { bins, min, max } = numbers;
  const tallest = Math.max(...bins);
  const edge = (bin: number): number => rounded(min + ((max - min) * bin) / bins.length);
  return (
    <>
      <div className="histogram" role="img" aria-label={`Histogram from ${min} to ${max}`}>
        {bins.map((count, bin) => (
          <div key={bin} title={`${edge(bin)} to ${edge(bin + 1)}: ${formatCount(count)}`}>
            {count > 0 && <div style={{ height: `${(count / tallest) * 100}%` }} />}
          </div>
        ))}
      </div>
      <dl>
        {Object.entries(STATISTICS).map(([key, label]) => (
          <div key={key}>
            <dt className="muted">{label}</dt>
            <dd>{rounded(numbers[key as keyof typeof STATISTICS])}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
