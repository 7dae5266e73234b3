import { ChevronDown, ChevronRight } from 'lucide-react';
import { type CSSProperties, memo, type ReactElement } from 'react';
import { shallow } from 'zustand/shallow';
import { baseName, folderOf } from '../../model/paths';
import { formatCount, formatSize, plural } from '../../model/wording';
import type { Row } from '../../workspace/tree/rows';
import { showContextMenu } from '../controls/ContextMenu';
import { Detail } from '../controls/Detail';
import { PathText } from '../controls/PathText';
import { RowIcon, RowMarks } from './RowIcon';
import { nodeOf, type TreeCommands } from './tree-commands';

const INDENT = 12;

interface Props {
  id: string;
  row: Row;
  style: CSSProperties;
  /** In a filter's matches there are no folders, and rows show whole paths. */
  isFlat: boolean;
  isOpen: boolean;
  isSelected: boolean;
  isCursor: boolean;
  showsOrigin: boolean;
  commands: TreeCommands;
}

function UnmemoizedRow({
  id,
  row,
  style,
  isFlat,
  isOpen,
  isSelected,
  isCursor,
  showsOrigin,
  commands,
}: Props): ReactElement {
  const isFolder = row.kind === 'folder';
  const name = isFolder ? row.name || '/' : baseName(row.path);
  const level = isFolder ? row.depth : isFlat ? 1 : row.path.split('/').length;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <div
      role="treeitem"
      id={id}
      className={`tree-row ${isCursor ? 'at-cursor' : ''}`}
      style={{ ...style, paddingLeft: 6 + (level - 1) * INDENT }}
      aria-label={isFlat ? row.path : name}
      aria-description={[isFolder ? plural(row.fileCount, 'file') : row.label, formatSize(row.size)]
        .filter(Boolean)
        .join(', ')}
      aria-level={level}
      aria-expanded={isFolder ? isOpen : undefined}
      aria-selected={isSelected}
      title={isFolder || !showsOrigin ? row.path : `${row.path}\nfrom ${row.origin}`}
      data-drop-folder={isFolder ? row.path : folderOf(row.path)}
      onDoubleClick={() => commands.keep()}
      onContextMenu={(event) => showContextMenu(event, commands.menuFor(nodeOf(row)))}
      onClick={({ shiftKey, ctrlKey, metaKey }) =>
        commands.click(row, { extend: shiftKey, toggle: ctrlKey || metaKey })
      }
    >
      {!isFlat && <Chevron aria-hidden className="chevron" visibility={isFolder ? 'visible' : 'hidden'} />}
      <RowIcon row={row} isOpen={isOpen} />
      {isFlat ? <PathText path={row.path} /> : <span className="clipped">{name}</span>}
      {!isFolder && <RowMarks row={row} />}
      {!isFolder && row.label && <span className="tree-label">({row.label})</span>}
      {!isFlat && (isFolder || !row.label) && (
        <Detail className="tree-note" text={!isFolder && showsOrigin && row.origin !== name ? row.origin : ''} />
      )}
      {isFolder && <Detail className="tree-count" text={formatCount(row.fileCount)} />}
      <Detail className="tree-size" text={formatSize(row.size)} />
    </div>
  );
}

/** A keystroke changes two rows at most. The list makes each row's style anew. */
export const TreeRow = memo(
  UnmemoizedRow,
  (before, after) => shallow(before.style, after.style) && shallow(before, { ...after, style: before.style }),
);
