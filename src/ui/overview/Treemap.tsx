import { type KeyboardEvent, type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { folderOf } from '../../model/paths';
import { formatSize, plural } from '../../model/wording';
import type { SizedPart } from '../../workspace/overview/sizes';
import { useSize } from '../hooks/use-size';
import { goTo, goToFile } from '../state/navigation';
import { divide, neighbourOf, type TreemapBox } from './treemap-layout';

/** In pixels. */
const LINE_HEIGHT = 20;
const TITLE_HEIGHT = 22;
const INSET = 3;
const SMALLEST_NAMED = { width: 56, height: LINE_HEIGHT };
const SMALLEST_DIVIDED = { width: 90, height: 64 };
const DIRECTIONS: Record<string, [right: number, down: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Each folder has a new treemap. This hands the focus on to it, and tells which folder was left. */
let lastMove: { from: string; to: string } | undefined;

const fits = (box: TreemapBox, least: Pick<TreemapBox, 'width' | 'height'>): boolean =>
  box.width >= least.width && box.height >= least.height;

const describe = ({ name, size, fileCount, file }: SizedPart): string =>
  [name, formatSize(size), !file && plural(fileCount, 'file')].filter(Boolean).join(', ');

/** The parts of a folder as boxes, whose areas are their sizes. */
export function Treemap({ folder, parts }: { folder: string; parts: readonly SizedPart[] }): ReactElement {
  const area = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(area);
  const boxes = useMemo(() => divide(parts, { left: 0, top: 0, width, height }), [parts, width, height]);
  const [wanted, setCursor] = useState(0);
  const cursor = Math.min(wanted, parts.length - 1);
  const focusOn = (index: number): void => area.current?.querySelectorAll('button')[index]?.focus();

  useEffect(() => {
    const move = lastMove;
    lastMove = undefined;
    if (move?.to === folder)
      focusOn(
        Math.max(
          0,
          parts.findIndex((part) => part.folder === move.from),
        ),
      );
  }, [folder, parts]);

  const enter = (to: string): void => {
    lastMove = { from: folder, to };
    goTo({ folder: to }, { tab: 'overview' });
  };
  /** `parent` is the folder that the part lies in. Its list has the rest. */
  const open = (part: SizedPart, parent = folder): void => {
    if (part.file) goToFile(part.file);
    else if (part.folder === undefined) goTo({ folder: parent }, { tab: 'contents' });
    else enter(part.folder);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = DIRECTIONS[event.key];
    if (direction) focusOn(neighbourOf(boxes, cursor, ...direction) ?? cursor);
    else if (event.key === 'Home' || event.key === 'End') focusOn(event.key === 'Home' ? 0 : parts.length - 1);
    else if (event.key === 'Backspace' && folder) enter(folderOf(folder.slice(0, -1)));
    else return;
    event.preventDefault();
  };

  return (
    <section className="overview-sizes">
      <h3>
        Where the bytes are <span className="muted">Click a box to go into it. Backspace goes up.</span>
      </h3>
      <div ref={area} className="treemap" role="group" aria-label="Sizes" onKeyDown={onKeyDown}>
        {parts.map((part, index) => (
          <button
            key={index}
            type="button"
            data-kind={part.kind}
            style={boxes[index]}
            title={describe(part)}
            tabIndex={index === cursor ? 0 : -1}
            onFocus={() => setCursor(index)}
            onClick={({ target }) => {
              const inner = part.parts?.[Number((target as HTMLElement).dataset.part)];
              open(inner ?? part, inner ? part.folder : folder);
            }}
          >
            <span className="unseen">{describe(part)}</span>
            <Caption part={part} box={boxes[index]} />
            <InnerBoxes parts={part.parts} box={boxes[index]} />
          </button>
        ))}
      </div>
    </section>
  );
}

function Caption({ part, box }: { part: SizedPart; box: TreemapBox }): ReactElement | false {
  return (
    fits(box, SMALLEST_NAMED) && (
      <span
        aria-hidden
        className="treemap-caption"
        style={{ maxHeight: box.height > 2 * LINE_HEIGHT ? undefined : LINE_HEIGHT }}
      >
        <span className="clipped">{part.name}</span>
        <span>{formatSize(part.size)}</span>
      </span>
    )
  );
}

/** A short cut for the pointer. The keyboard gets to the same parts by going into their folder. */
function InnerBoxes({ parts, box }: { parts?: readonly SizedPart[]; box: TreemapBox }): ReactElement[] | undefined {
  if (!parts || !fits(box, SMALLEST_DIVIDED)) return undefined;
  const room = {
    left: INSET,
    top: TITLE_HEIGHT,
    width: box.width - 2 * INSET - 2,
    height: box.height - TITLE_HEIGHT - INSET - 2,
  };
  return divide(parts, room).map((inner, index) => (
    <span
      key={index}
      aria-hidden
      data-part={index}
      data-kind={parts[index].kind}
      style={inner}
      title={describe(parts[index])}
    >
      <Caption part={parts[index]} box={inner} />
    </span>
  ));
}
