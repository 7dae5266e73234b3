import { type ReactElement, useCallback, useState } from 'react';
import type { StackView } from '../../library/page/views';
import { FEATURES } from '../feature';
import { StackList } from '../layers/StackList';
import { PlaceView } from '../subject/PlaceView';
import { TreePanel } from '../tree/TreePanel';
import { Splitter } from './Splitter';

export default function Workbench({ stack }: { stack: StackView }): ReactElement {
  const [width, setWidth] = useState(() => Math.round(Math.max(260, Math.min(360, innerWidth * 0.28))));
  // The tree's rows are painted first.
  const [showsPlace, setShowsPlace] = useState(false);
  const showPlace = useCallback(() => void requestAnimationFrame(() => setTimeout(() => setShowsPlace(true))), []);
  return (
    <div className="workbench">
      <nav className="sidebar" style={{ width }} aria-label="Archives and their contents">
        <StackList shown={stack} />
        {FEATURES.map(({ Companion }, index) => Companion && <Companion key={index} stack={stack} />)}
        <TreePanel key={stack.id} stack={stack} onRows={showPlace} />
        <Splitter width={width} onResize={setWidth} />
      </nav>
      <main>{showsPlace && <PlaceView stack={stack} />}</main>
    </div>
  );
}
