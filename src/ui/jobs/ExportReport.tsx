import type { ReactElement } from 'react';
import type { ToolProps } from '../feature';
import { useExportReports } from './exporting';
import { Findings } from './Findings';

export default function ExportReport({ stack }: ToolProps): ReactElement {
  const report = useExportReports((reports) => reports[stack.id]);
  return (
    <>
      <header className="view-head">
        <h2>Export report</h2>
        <span className="muted clipped">{report?.summary}. This list is in the export too, as rummage-report.txt.</span>
      </header>
      <Findings findings={report?.findings ?? []} />
    </>
  );
}
