import { ArrowDownToLine, Ellipsis } from 'lucide-react';
import type { ReactElement } from 'react';
import { SPELLINGS, type Spelling } from '../../model/paths';
import { formatSize, plural } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { Menu, type MenuItem } from '../controls/Menu';
import type { FileSubject, SetSubject, Subject } from '../feature';
import { FEATURES } from '../feature';
import { downloadSelected } from '../jobs/download-selected';
import { exportAsZip } from '../jobs/exporting';
import { copyText, showError } from '../state/messages';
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

function fileItems(subject: FileSubject): MenuItem[] {
  const { stack, file } = subject;
  const copyIn = (spelling: Spelling): Promise<void> =>
    api.files.path({ stack: stack.id, file: file.ref, spelling }).then(copyText, showError);
  const hasSpellings =
    /[^\0-\x7f]/.test(file.path) &&
    stack.layers.some(({ id, ownCodePage }) => id === file.ref.layer && ownCodePage === SPELLINGS.korean);
  return [
    !hasSpellings && { label: 'Copy path', run: () => copyText(file.path) },
    hasSpellings && { label: 'Copy path in Korean', run: () => copyIn('korean') },
    hasSpellings && {
      label: 'Copy path in Western spelling',
      hint: 'Garbled, as forums and Western clients have it',
      run: () => copyIn('western'),
    },
    ...FEATURES.flatMap((feature) => feature.fileActions?.(subject) ?? []),
  ];
}
