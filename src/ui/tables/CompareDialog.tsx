import { type ReactElement, useState } from 'react';
import { plural } from '../../model/wording';
import type { Comparison } from '../../workers/api/tables';
import { cellText, isFilled } from '../../workspace/tables/sheet';
import type { GridSource } from '../../workspace/tables/sources';
import { api } from '../api';
import { Dialog } from '../controls/Dialog';
import { Switch } from '../controls/Fields';
import { FailureBanner } from '../controls/Notices';
import { PathText } from '../controls/PathText';
import { useCall } from '../hooks/use-call';
import { CellValue } from './CellValue';

type Line = Comparison['lines'][number];

const differs = ({ cells }: Line): boolean => new Set(cells.map(cellText)).size > 1;

/** Rows side by side. A value is marked where it is not that of the first. */
export function CompareDialog({ source, ids }: { source: GridSource; ids: readonly number[] }): ReactElement {
  const { value, failure } = useCall(api.tables.compare, { source, ids });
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
      <div className="comparison-lines" tabIndex={0}>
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
            {(showsEqual ? lines : lines.filter(differs)).map(({ key, cells }) => (
              <tr key={key}>
                <th scope="row">{key}</th>
                {cells.map((cell, index) => (
                  <td key={ids[index]} className={cellText(cell) === cellText(cells[0]) ? undefined : 'differs'}>
                    <div>
                      <CellValue cell={cell} />
                    </div>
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
