import { Images } from 'lucide-react';
import {
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from 'react';
import { plural } from '../../model/wording';
import type { FileRow } from '../../workspace/tree/rows';
import { api } from '../api';
import { showContextMenu } from '../controls/ContextMenu';
import { Switch } from '../controls/Fields';
import { FailureBanner, Placeholder } from '../controls/Notices';
import { VirtualList, type VirtualListHandle } from '../controls/VirtualList';
import { takeLostFocus } from '../controls/way-back';
import type { SetSubject, TabProps } from '../feature';
import { useRevision } from '../hooks/use-call';
import { useRows } from '../hooks/use-rows';
import { itemsForFile } from '../menus/context-items';
import { goTo } from '../state/navigation';
import { GalleryTile } from './GalleryTile';
import './media.css';
import { useSize } from '../hooks/use-size';
import { usePreference } from './preferences';
import { Thumbnails } from './thumbnails';

const TILE_WIDTH = 116;
const TILE_HEIGHT = 132;
/** The width in pixels that the padding and the scrollbar take. */
const SPARE_WIDTH = 32;
/** This many lines are loaded above and below the screen, so that they are ready when the user scrolls. */
const SPARE_LINES = 2;

/** The tile that was opened last, so that going back comes back to it. */
let lastOpened = { list: '', index: 0 };
/** The thumbnails are kept after the view is left, until the stack changes, so that going back shows them at once. */
let kept: { revision: string; thumbnails: Thumbnails } | undefined;

function thumbnailsOf(stack: number, revision: string): Thumbnails {
  if (kept?.revision !== revision) kept = { revision, thumbnails: new Thumbnails(stack) };
  return kept.thumbnails;
}

function open(row: FileRow | undefined, list: string, index: number): void {
  lastOpened = { list, index };
  if (row) goTo({ file: row.ref });
}

/** Every picture in and below a folder, or among a filter's matches. */
export default function Gallery({ subject: { stack, of } }: TabProps<SetSubject>): ReactElement {
  const id = useId();
  const wall = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualListHandle>(null);
  const [allFiles, setAllFiles] = usePreference('showsAllFiles');
  const request = { stack: stack.id, of, allFiles };
  const listKey = JSON.stringify(request);
  const { total = 0, rowAt, onRange, loaded, pending, failure } = useRows(api.media.gallery, request);
  const thumbnails = thumbnailsOf(stack.id, useRevision());

  const columns = Math.max(1, Math.floor((useSize(wall).width - SPARE_WIDTH) / TILE_WIDTH));
  const [wantedCursor, setCursor] = useState(lastOpened.list === listKey ? lastOpened.index : 0);
  const cursor = Math.max(0, Math.min(wantedCursor, total - 1));
  const [lines, setLines] = useState<{ first: number; last: number }>();
  const { first = 0, last = 0 } = lines ?? {};
  const indexesOn = (line: number, count: number): number[] =>
    Array.from({ length: count * columns }, (_, at) => line * columns + at);

  const askForScreen = useEffectEvent(() => {
    onRange(first * columns, (last + 1) * columns);
    const indexes = [
      ...indexesOn(first, last - first + 1 + SPARE_LINES),
      ...indexesOn(first - SPARE_LINES, SPARE_LINES),
    ];
    thumbnails.want(indexes.flatMap((index) => rowAt(index)?.ref ?? []));
  });
  useEffect(() => askForScreen(), [lines, columns, loaded, thumbnails]);
  useEffect(() => () => thumbnails.want([]), [thumbnails]);

  // The list can scroll only once it has reported its lines.
  const cursorLine = lines && total > 0 ? Math.floor(cursor / columns) : undefined;
  useEffect(() => (cursorLine === undefined ? undefined : list.current?.showRow(cursorLine)), [cursorLine]);

  const hasLines = cursorLine !== undefined;
  useEffect(() => {
    if (hasLines && lastOpened.list === listKey) takeLostFocus(list.current);
  }, [hasLines, listKey]);

  const showMenu = (event: MouseEvent, index: number): void => {
    const row = rowAt(index);
    setCursor(index);
    if (row) showContextMenu(event, itemsForFile(stack, row.ref));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey) return;
    if (event.key === 'Enter') return open(rowAt(cursor), listKey, cursor);
    const page = (list.current?.pageSize() ?? 1) * columns;
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
      Home: -total,
      End: total,
    };
    const step = steps[event.key as keyof typeof steps];
    if (step === undefined) return;
    event.preventDefault();
    setCursor(cursor + step);
  };
  const renderLine = (line: number, style: CSSProperties): ReactElement => (
    <div
      role="presentation"
      className="tile-line"
      style={{ ...style, gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
    >
      {indexesOn(line, Number(line >= first - SPARE_LINES && line <= last + SPARE_LINES)).map((index) => {
        const row = rowAt(index);
        return (
          <div
            key={index}
            role="presentation"
            onClick={() => open(row, listKey, index)}
            onContextMenu={(event) => showMenu(event, index)}
          >
            {row && (
              <GalleryTile
                id={`${id}${index}`}
                index={index}
                total={total}
                row={row}
                thumbnails={thumbnails}
                isAtCursor={index === cursor}
              />
            )}
          </div>
        );
      })}
    </div>
  );

  return (
    <>
      <div className="toolbar">
        <span className="muted">{`${plural(total, allFiles ? 'file' : 'picture')}${'folder' in of ? ' in and below this folder' : ''}`}</span>
        <span className="spacer" />
        <Switch label="Other files too" checked={allFiles} onChange={setAllFiles} />
      </div>
      {failure && <FailureBanner failure={failure} />}
      <div ref={wall} className="gallery">
        {total === 0 && !pending && <Placeholder icon={Images}>No file here is named like a picture.</Placeholder>}
        {total > 0 && (
          <VirtualList
            ref={list}
            role="listbox"
            aria-label="Gallery"
            aria-activedescendant={`${id}${cursor}`}
            tabIndex={0}
            rowCount={Math.ceil(total / columns)}
            rowHeight={TILE_HEIGHT}
            renderRow={renderLine}
            onRange={(first, last) => setLines({ first, last })}
            onKeyDown={onKeyDown}
            onContextMenu={(event) => showMenu(event, cursor)}
          />
        )}
      </div>
    </>
  );
}
