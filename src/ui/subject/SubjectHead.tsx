import { ArrowDownToLine, Ellipsis } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatSize, plural } from '../../model/wording';
import { Button } from '../controls/Button';
import { Menu, type MenuItem } from '../controls/Menu';
import type { FileSubject, SetSubject, Subject } from '../feature';
import { FEATURES } from '../feature';
import { downloadSelected } from '../jobs/download-selected';
import { exportAsZip } from '../jobs/exporting';
import { copyPathItems } from '../menus/copy-path';
import { Breadcrumb } from './Breadcrumb';

export function SubjectHead({ subject }: { subject: Subject }): ReactElement {
  return (
    <header className="view-head">
      {subject.kind === 'archive' && (
        <>
          <h2 className="clipped">{subject.layer.label}</h2>
          <span className="muted">{subject.layer.kind}</span>
        </>
      )}
      {subject.kind === 'set' && (
        <>
          {'folder' in subject.of ? (
            <Breadcrumb
              root={subject.stack.label}
              path={subject.of.folder.slice(0, -1)}
              isRoot={subject.of.folder === ''}
            />
          ) : (
            <h2 className="clipped">Matches of “{subject.of.filter}”</h2>
          )}
          <span className="muted">
            {plural(subject.totals.fileCount, 'file')} · {formatSize(subject.totals.size)}
          </span>
          <span className="spacer" />
          <Button look="outlined" icon={ArrowDownToLine} onClick={() => exportAsZip(subject.stack, subject.of)}>
            Export as ZIP
          </Button>
          {folderItems(subject).length > 0 && (
            <Menu icon={Ellipsis} label="More for this folder" items={folderItems(subject)} />
          )}
        </>
      )}
      {subject.kind === 'file' && (
        <>
          <Breadcrumb root={subject.stack.label} path={subject.file.path} />
          <span className="muted">
            {[subject.file.type, formatSize(subject.file.size)].filter(Boolean).join(' · ')}
          </span>
          <span className="spacer" />
          <Button look="outlined" icon={ArrowDownToLine} title="Ctrl+S" onClick={downloadSelected}>
            Download
          </Button>
          <Menu icon={Ellipsis} label="More for this file" items={fileItems(subject)} />
        </>
      )}
    </header>
  );
}

const folderItems = ({ stack, of }: SetSubject): MenuItem[] =>
  'folder' in of ? FEATURES.flatMap((feature) => feature.folderActions?.(stack, of.folder) ?? []) : [];

const fileItems = (subject: FileSubject): MenuItem[] => [
  ...copyPathItems(subject),
  ...FEATURES.flatMap((feature) => feature.fileActions?.(subject) ?? []),
];
