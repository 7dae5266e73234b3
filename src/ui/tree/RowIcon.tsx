import {
  Archive,
  Box,
  File,
  FileCode,
  FileDiff,
  FileQuestion,
  FileText,
  Film,
  Folder,
  FolderOpen,
  Ghost,
  Image,
  Layers,
  List,
  Lock,
  type LucideIcon,
  Music,
  Pencil,
  Table,
  Trash2,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { Mark } from '../../model/entries';
import type { FileKind } from '../../workspace/tree/file-kind';
import type { FileRow, Row } from '../../workspace/tree/rows';

const ICONS: Record<FileKind, [tint: string, icon: LucideIcon]> = {
  picture: ['picture', Image],
  animation: ['picture', Film],
  sound: ['sound', Music],
  scene: ['model', Box],
  structure: ['text', FileCode],
  table: ['table', Table],
  record: ['table', List],
  text: ['text', FileText],
  archive: ['folder', Archive],
  unknown: ['text', File],
};

export function RowIcon({ row, isOpen }: { row: Row; isOpen?: boolean }): ReactElement {
  const [tint, Icon] = row.kind === 'folder' ? ['folder', isOpen ? FolderOpen : Folder] : ICONS[row.fileKind];
  return <Icon aria-hidden className={`tint-${tint}`} />;
}

const MARKS: [mark: number, icon: LucideIcon, meaning: string][] = [
  [Mark.locked, Lock, "Locked with a server's key"],
  [Mark.protected, Lock, 'Protected by its publisher'],
  [Mark.nameless, FileQuestion, 'Its real name is not known'],
  [Mark.decoy, Ghost, 'A decoy that the game never reads'],
  [Mark.patch, FileDiff, 'A patch, whose size is known once it is applied'],
  [Mark.edited, Pencil, 'Edited'],
  [Mark.deletion, Trash2, 'Deletes this path from the layers below'],
];

export function RowMarks({ row }: { row: FileRow }): ReactElement {
  const marks = MARKS.filter(([mark]) => row.marks & mark);
  if (row.overrides) marks.push([0, Layers, 'Shadows a copy in a lower layer']);
  return (
    <>
      {row.variant && <span className="badge">{row.variant}</span>}
      {marks.map(([, Icon, meaning]) => (
        <span key={meaning} role="img" className="mark" title={meaning} aria-label={meaning}>
          <Icon aria-hidden />
        </span>
      ))}
    </>
  );
}
