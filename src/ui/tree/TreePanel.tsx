import './tree.css';
import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useEffectEvent, useId, useRef, useState } from 'react';
import type { StackView } from '../../library/page/views';
import { folderOf, foldPath } from '../../model/paths';
import { plural } from '../../model/wording';
import { api } from '../api';
import { showContextMenu } from '../controls/ContextMenu';
import { FailureBanner } from '../controls/Notices';
import { rowForKey } from '../controls/RowTable';
import { VirtualList, type VirtualListHandle } from '../controls/VirtualList';
import { deleteSelected, renameSelected } from '../edits/commands';
import { FEATURES } from '../feature';
import { useCall } from '../hooks/use-call';
import { useRows } from '../hooks/use-rows';
import { useShortcut } from '../hooks/use-shortcut';
import { showError } from '../state/messages';
import { goTo } from '../state/navigation';
import { expandTo } from '../state/stacks';
import { targetKey, treeOf, updateTree, useStore } from '../state/store';
import { TreeRow } from './TreeRow';
import { listingOf, nodeOf, selectedNode, TreeCommands } from './tree-commands';
import { useLockSearch } from './use-lock-search';

const ROW_HEIGHT = 24;

export function TreePanel({ stack, onRows }: { stack: StackView; onRows(): void }): ReactElement {
  const tree = useStore((state) => treeOf(stack.id, state));
  const selected = useStore(selectedNode);
  const listing = listingOf(tree);
  const rows = useRows(api.tree.rows, { stack: stack.id, listing });
  const [commands] = useState(() => new TreeCommands(stack.id));
  const list = useRef<VirtualListHandle>(null);
  const filterBox = useRef<HTMLInputElement>(null);
  const rowId = useId();

  useEffect(() => {
    const { input, loaded, pending } = rows;
    commands.setLoaded(input && !pending ? { listing: input.listing, start: input.start, rows: loaded } : undefined);
  });
  useCall(api.tree.prepareFilter, rows.total === undefined ? undefined : stack.id);
  useLockSearch(rows.input);
  const isAnswered = rows.input !== undefined;
  useEffect(() => {
    if (isAnswered) onRows();
  }, [isAnswered, onRows]);
  useShortcut('/', () => filterBox.current?.select());

  const isFiltered = listing.kind !== 'tree';
  const selectedKey = selected && targetKey(selected);
  const reveal = useEffectEvent(async () => {
    if (!selected) return;
    const path =
      'folder' in selected
        ? selected.folder.slice(0, -1)
        : await api.files.path({ stack: stack.id, file: selected.file });
    if (selectedNode() === selected) expandTo(stack.id, folderOf(path));
  });
  useEffect(() => {
    if (selectedKey && !isFiltered) reveal().catch(showError);
  }, [selectedKey, isFiltered]);

  const cursor = useCall(api.tree.indexOf, selected && { stack: stack.id, listing, node: selected });
  // The list must have its new length before it can scroll there.
  const listingKey = JSON.stringify(listing);
  const isSettled = !cursor.pending && JSON.stringify(rows.input?.listing) === listingKey;
  const cursorIndex = isSettled ? (cursor.value ?? -1) : undefined;
  // A new filter shows its matches from the top, until the selection moves.
  const followed = useRef(selectedKey);
  useEffect(() => {
    if (isFiltered) list.current?.showRow(0);
  }, [isFiltered, listingKey]);
  useEffect(() => {
    if (cursorIndex === undefined) return;
    if (cursorIndex >= 0 && (!isFiltered || followed.current !== selectedKey)) list.current?.showRow(cursorIndex);
    followed.current = selectedKey;
  }, [cursorIndex, isFiltered, selectedKey]);

  const onTreeKey = (event: KeyboardEvent): void => {
    const { key, shiftKey, altKey } = event;
    const withControl = event.ctrlKey || event.metaKey;
    const destination = (current: number): number => rowForKey(key, current, list.current?.pageSize() ?? 1) ?? current;
    if (altKey) return;
    if (rowForKey(key, 0, 1) !== undefined) {
      if (withControl) commands.glide(destination);
      else commands.move(destination, shiftKey);
    } else if (key === 'ArrowRight') commands.forward();
    else if (key === 'ArrowLeft') commands.back();
    else if (key === 'Enter') commands.enter();
    else if (key === ' ') commands.pickCurrent();
    else if (key === 'Delete') deleteSelected();
    else if (key === 'F2') renameSelected();
    else if (key === 'Escape') updateTree(stack.id, tree.picked.size > 0 ? { picked: new Map() } : { filter: '' });
    else if (!withControl && /^[\p{L}\p{N}_.(-]$/u.test(key)) commands.typeAhead(key);
    else return;
    event.preventDefault();
  };

  const onFilterKey = (event: KeyboardEvent): void => {
    if ((event.key !== 'ArrowDown' && event.key !== 'Enter') || event.nativeEvent.isComposing) return;
    event.preventDefault();
    commands.move(() => 0);
    list.current?.focus();
  };

  const isFlat = rows.input?.listing.kind === 'contents';
  const isOutdated = (isFlat || isFiltered) && JSON.stringify(rows.input?.listing) !== listingKey;
  const showsOrigin = stack.layers.filter(({ enabled }) => enabled).length > 1;
  const cursorRow = rows.loaded.findIndex((row) => targetKey(nodeOf(row)) === selectedKey);
  return (
    <div className="tree-panel">
      <div className="filter-box">
        <Search aria-hidden />
        <input
          ref={filterBox}
          type="search"
          aria-label="Filter files"
          placeholder="Filter: text or *.glob"
          spellCheck={false}
          value={tree.filter}
          onChange={({ target }) => updateTree(stack.id, { filter: target.value })}
          onKeyDown={onFilterKey}
        />
      </div>
      {isFlat && rows.total !== undefined && (
        <p className="filter-summary">
          {plural(rows.total, 'match', 'matches')}
          {rows.total > 1 && (
            <button type="button" className="link" onClick={() => goTo({ filter: tree.filter })}>
              View together
            </button>
          )}
        </p>
      )}
      {isFlat && rows.total === 0 && (
        <p className="filter-summary">
          The filter looks at paths and in-game names. A pattern with * or ? must match the whole path.
        </p>
      )}
      {isFlat &&
        rows.total === 0 &&
        FEATURES.map(({ NoMatch }, index) => NoMatch && <NoMatch key={index} stack={stack} typed={tree.filter} />)}
      {rows.failure && <FailureBanner failure={rows.failure} />}
      <VirtualList
        ref={list}
        role="tree"
        data-drop-folder={stack.layers.some(({ canBeEdited }) => canBeEdited) ? '' : undefined}
        className={isOutdated ? 'tree outdated' : 'tree'}
        aria-label="Files"
        aria-multiselectable
        aria-busy={rows.pending}
        aria-activedescendant={cursorRow >= 0 ? `${rowId}${cursorRow + (rows.input?.start ?? 0)}` : undefined}
        tabIndex={0}
        onKeyDown={onTreeKey}
        onContextMenu={(event) => showContextMenu(event, commands.menuFor(selected ?? { folder: '' }))}
        rowCount={rows.total ?? 0}
        rowHeight={ROW_HEIGHT}
        onRange={rows.onRange}
        renderRow={(index, style) => {
          const row = rows.rowAt(index);
          if (!row) return <div style={style} />;
          const key = targetKey(nodeOf(row));
          return (
            <TreeRow
              id={`${rowId}${index}`}
              row={row}
              style={style}
              commands={commands}
              isFlat={isFlat}
              isOpen={row.kind === 'folder' && tree.expanded.includes(foldPath(row.path))}
              isSelected={tree.picked.size > 0 ? tree.picked.has(key) : key === selectedKey}
              isCursor={key === selectedKey}
              showsOrigin={showsOrigin}
            />
          );
        }}
      />
    </div>
  );
}
