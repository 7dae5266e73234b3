import { ChevronDown, ChevronUp } from 'lucide-react';
import { type CSSProperties, type ReactElement, useCallback, useState, useSyncExternalStore } from 'react';
import type { StackView } from '../../library/page/views';
import { ContextMenuHost } from '../controls/ContextMenu';
import { FEATURES } from '../feature';
import { StackList } from '../layers/StackList';
import { Panes } from '../tabs/Panes';
import { TreePanel } from '../tree/TreePanel';
import { keepFocusOnPage } from './focus';
import { Splitter } from './Splitter';

/** The sidebar follows the window until the user drags it. */
const usualWidth = (): number => Math.round(Math.max(260, Math.min(360, innerWidth * 0.28)));

function onResize(listener: () => void): () => void {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

// It also serves the empty page, which loads this module ahead.
keepFocusOnPage();

export default function Workbench({ stack }: { stack: StackView }): ReactElement {
  const [chosenWidth, setWidth] = useState<number>();
  const usual = useSyncExternalStore(onResize, usualWidth);
  const width = chosenWidth ?? usual;
  // It has an effect only in a narrow window.
  const [isFolded, setFolded] = useState(false);
  // The tree's rows are painted first.
  const [showsPlace, setShowsPlace] = useState(false);
  const showPlace = useCallback(() => void requestAnimationFrame(() => setTimeout(() => setShowsPlace(true))), []);
  return (
    <div className="workbench">
      <nav
        className={isFolded ? 'sidebar folded' : 'sidebar'}
        style={{ '--width': `${width}px` } as CSSProperties}
        aria-label="Archives and their contents"
      >
        <StackList shown={stack} />
        {FEATURES.map(({ Companion }, index) => Companion && <Companion key={index} stack={stack} />)}
        <TreePanel key={stack.id} stack={stack} onRows={showPlace} />
        <Splitter width={width} onResize={setWidth} />
      </nav>
      <button type="button" className="sidebar-fold" aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)}>
        {isFolded ? <ChevronDown aria-hidden /> : <ChevronUp aria-hidden />}
        {isFolded ? 'Show the files' : 'Hide the files'}
      </button>
      <main>
        {showsPlace && <Panes />}
        <ContextMenuHost />
      </main>
    </div>
  );
}
