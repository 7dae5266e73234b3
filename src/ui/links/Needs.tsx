import './links.css';
import { Info, Unlink } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { NeedRow } from '../../library/page/links';
import { baseName } from '../../model/paths';
import { formatCount, plural } from '../../model/wording';
import { api } from '../api';
import { Switch } from '../controls/Fields';
import { Busy, FailureBanner, Placeholder, WarningBanners } from '../controls/Notices';
import { PathText } from '../controls/PathText';
import { type Column, RowTable } from '../controls/RowTable';
import type { FileSubject, TabProps } from '../feature';
import { useCall } from '../hooks/use-call';
import { useRows } from '../hooks/use-rows';
import { goToFile } from '../state/navigation';
import { targetKey } from '../state/store';
import { AfterScan } from './AfterScan';
import { goToLink, textColumn } from './columns';
import { ExportWithNeeds } from './ExportWithNeeds';
import { exportNameOf } from './exporting';

const COLUMNS: Column<NeedRow>[] = [
  {
    id: 'file',
    title: 'File',
    width: 'minmax(0, 6fr)',
    render: ({ path, file, unopenedArchive }) => (
      <>
        <PathText path={path} />
        {!file && (
          <span className={unopenedArchive ? 'badge' : 'badge missing-badge'}>
            {unopenedArchive ? 'not open' : 'missing'}
          </span>
        )}
      </>
    ),
  },
  textColumn('Needed as', ({ key }) => key),
  textColumn('Named in', ({ user }) => baseName(user.path)),
  { id: 'steps', title: 'Steps', width: '56px', numeric: true, render: ({ depth }) => depth },
];

export default function Needs({ subject }: TabProps<FileSubject>): ReactElement {
  const { stack, file } = subject;
  return (
    <AfterScan key={targetKey({ file: file.ref })} stack={stack.id} file={file.ref}>
      <NeededFiles subject={subject} />
    </AfterScan>
  );
}

function NeededFiles({ subject }: { subject: FileSubject }): ReactElement {
  const address = { stack: subject.stack.id, file: subject.file.ref };
  const [wantsMissing, setWantsMissing] = useState(false);
  const { value: summary, failure } = useCall(api.links.needsSummary, address);
  const onlyMissing = wantsMissing && summary?.missing !== 0;
  const { total = 0, rowAt, onRange } = useRows(api.links.needs, { ...address, onlyMissing });
  if (failure) return <FailureBanner failure={failure} />;
  if (!summary) return <Busy />;
  const { found, missing, unchecked, unopenedArchives, missingBase } = summary;
  const baseWarning = `the game's ${missingBase} is not open, so its records count as missing`;
  const count = found + missing + unchecked;
  if (count === 0) return <Placeholder icon={Unlink}>No link from this file to another was found.</Placeholder>;
  return (
    <>
      <div className="toolbar">
        <ExportWithNeeds stack={subject.stack} files={[subject.file.ref]} name={exportNameOf(subject)} />
        {missing > 0 && <Switch label="Only missing" checked={onlyMissing} onChange={setWantsMissing} />}
        <span className="spacer" />
        <span className="muted">
          Needs {plural(count, 'file')}
          {missing > 0 && `, ${formatCount(missing)} missing`}
        </span>
      </div>
      <WarningBanners warnings={missingBase && missing > 0 && subject.stack.hasRecords ? [baseWarning] : []} />
      {unchecked > 0 && (
        <div className="banner">
          <Info aria-hidden className="note-icon" />
          <p>
            {plural(unchecked, 'file')} would lie in archives that are not open: {unopenedArchives.join(', ')}.
          </p>
        </div>
      )}
      <RowTable
        label="Needs"
        columns={COLUMNS}
        rowCount={total}
        rowAt={rowAt}
        onRange={onRange}
        onOpen={({ file, user, key }) => (file ? goToFile(file.ref) : goToLink(user, key))}
      />
    </>
  );
}
