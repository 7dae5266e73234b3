import './links.css';
import { ChevronDown, Info, PackageCheck, Unlink } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { NeedRow } from '../../library/page/links';
import { baseName } from '../../model/paths';
import { formatCount, plural } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { Switch } from '../controls/Fields';
import { Menu } from '../controls/Menu';
import { Busy, FailureBanner, Placeholder, WarningBanners } from '../controls/Notices';
import { PathText } from '../controls/PathText';
import { type Column, RowTable } from '../controls/RowTable';
import { showSaveDialog } from '../edits/dialogs';
import type { FileSubject, TabProps } from '../feature';
import { useCall } from '../hooks/use-call';
import { useRows } from '../hooks/use-rows';
import { exportToFolder } from '../jobs/exporting';
import { canPickFolder } from '../save/can-pick-folder';
import { goToFile } from '../state/navigation';
import { targetKey } from '../state/store';
import { AfterScan } from './AfterScan';
import { goToLink, textColumn } from './columns';
import { exportWithNeeds, scopeWithNeeds } from './exporting';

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
        <ExportWithNeeds subject={subject} />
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

function ExportWithNeeds({ subject }: { subject: FileSubject }): ReactElement {
  const { stack } = subject;
  const enabled = stack.layers.filter((layer) => layer.enabled);
  // No archive holds both records and resources.
  const canSave = enabled.some(({ canBeEdited }) => canBeEdited) && !(stack.hasRecords && enabled.length > 1);
  const items = [
    canPickFolder() && { label: 'Into a folder…', run: () => exportWithNeeds(subject, exportToFolder) },
    canSave && { label: 'As a new archive…', run: () => showSaveDialog(stack, scopeWithNeeds(subject)) },
  ];
  const button = (
    <Button look="outlined" icon={PackageCheck} onClick={() => exportWithNeeds(subject)}>
      Export with everything it needs
    </Button>
  );
  if (!items.some(Boolean)) return button;
  return (
    <span className="split-button">
      {button}
      <Menu look="outlined" icon={ChevronDown} label="Other ways to export it" items={items} />
    </span>
  );
}
