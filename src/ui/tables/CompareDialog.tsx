import { type MouseEvent, type ReactElement, useState } from 'react';
import type { RowComparison, SortedRequest } from '../../library/page/tables';
import type { Cell } from '../../model/shapes/table';
import { plural } from '../../model/wording';
import { cellText, isFilled } from '../../workspace/sheets/sheet';
import { api } from '../api';
import { closeDialog, Dialog } from '../controls/Dialog';
import { Switch } from '../controls/Fields';
import { FailureBanner } from '../controls/Notices';
import { PathText } from '../controls/PathText';
import { useCall } from '../hooks/use-call';
import { CellValue } from './grid/CellValue';

type Line = RowComparison['lines'][number];

const differs = ({ cells }: Line): boolean => new Set(cells.map(cellText)).size > 1;

/** Strings get a line each, since the one that differs may be any of them. */
const linesOf = (cell: Cell): readonly Cell[] => (Array.isArray(cell) && typeof cell[0] === 'string' ? cell : [cell]);

function closeOnLink({ target }: MouseEvent): void {
  if (target instanceof Element && target.closest('[role=link]')) closeDialog();
}

/** Rows side by side. A value is marked where it is not that of the first. */
export function CompareDialog({ request, ids }: { request: SortedRequest; ids: readonly number[] }): ReactElement {
  const { value, failure } = useCall(api.tables.compare, { source: request.source, ids });
  const [showsEqual, setShowsEqual] = useState(false);
  const [showsZeros, setShowsZeros] = useState(false);
  const lines = (value?.lines ?? []).filter(({ cells }) => showsZeros || cells.some(isFilled));
  return (
    <Dialog title="Side by side" className="comparison">
      <div className="toolbar">
        <Switch label="Show equal fields" checked={showsEqual} onChange={setShowsEqual} />
        <Switch label="Show zeros" checked={showsZeros} onChange={setShowsZeros} />
        <span className="spacer" />
        {value && <span className="muted">{plural(lines.filter(differs).length, 'difference')}</span>}
      </div>
      {failure && <FailureBanner failure={failure} />}
      <div className="comparison-lines" tabIndex={0} onClick={closeOnLink}>
        <table>
          <thead>
            <tr>
              <td />
              {value?.titles.map((title, index) => (
                <th key={ids[index]} scope="col">
                  <PathText path={cellText(title)} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {(showsEqual ? lines : lines.filter(differs)).map(({ key, isBool, cells }) => (
              <tr key={key}>
                <th scope="row">{key}</th>
                {cells.map((cell, index) => (
                  <td key={ids[index]} className={cellText(cell) === cellText(cells[0]) ? undefined : 'differs'}>
                    {linesOf(cell).map((line, at) => (
                      <div key={at}>
                        <CellValue cell={line} request={request} isBool={isBool} />
                      </div>
                    ))}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Dialog>
  );
}
