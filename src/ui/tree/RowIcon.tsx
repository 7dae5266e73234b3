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
import { extensionOf } from '../../model/paths';
import type { FileRow, Row } from '../../workspace/tree/rows';

/** Only a hint for the eye: what a file really is, its content decides once it is selected. */
const FAMILIES: [tint: string, icon: LucideIcon, extensions: string][] = [
  ['picture', Image, 'tex dds blp tga pcx bmp png jpg jpeg gif pal gat'],
  ['picture', Film, 'spr act smk bik avi'],
  ['sound', Music, 'wav mp3 ogg flac'],
  ['model', Box, 'gr2 rsm rsm2 mdx m2 m3 wmo msh'],
  ['table', Table, 'dbc slk tbl csv'],
  ['table', List, 'dbr'],
  ['text', FileCode, 'lua lub j ai xml json ini html galaxy tpl'],
  ['text', FileText, 'txt wts'],
  ['folder', Archive, 'mpq grf gpf thor rgz arc arz w3x w3m scm scx'],
];

const BY_EXTENSION = new Map(
  FAMILIES.flatMap(([tint, Icon, extensions]) => extensions.split(' ').map((extension) => [extension, { tint, Icon }])),
);

export function RowIcon({ row, isOpen }: { row: Row; isOpen?: boolean }): ReactElement {
  const { tint, Icon } =
    row.kind === 'folder'
      ? { tint: 'folder', Icon: isOpen ? FolderOpen : Folder }
      : (BY_EXTENSION.get(extensionOf(row.path)) ?? { tint: 'text', Icon: File });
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
