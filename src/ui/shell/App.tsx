import './shell.css';
import { type ReactElement, useCallback, useState } from 'react';
import type { StackView } from '../../library/page/views';
import { DialogHost } from '../controls/Dialog';
import { ACTIONS, FEATURES, TOOLS } from '../feature';
import { isShortcut, usePageKeys, useShortcut } from '../hooks/use-shortcut';
import { StackList } from '../layers/StackList';
import { goTo } from '../state/navigation';
import { currentStack, useStore } from '../state/store';
import { PlaceView } from '../subject/PlaceView';
import { TreePanel } from '../tree/TreePanel';
import { DropZone } from './DropZone';
import { Messages } from './Messages';
import { showShortcuts } from './Shortcuts';
import { Splitter } from './Splitter';
import { StatusBar } from './StatusBar';
import { TopBar } from './TopBar';
import { Welcome } from './Welcome';

export function App(): ReactElement {
  const stack = useStore(currentStack);
  useShortcut('?', showShortcuts);
  usePageKeys((event) => {
    const action = ACTIONS.find(({ keys, takesKeys }) => keys && isShortcut(event, keys) && (takesKeys?.() ?? true));
    const tool = TOOLS.find(({ keys, isOffered }) => keys && isShortcut(event, keys) && stack && isOffered(stack));
    if (action || tool) event.preventDefault();
    action?.run();
    if (tool) goTo({ tool: tool.id });
  });
  return (
    <div className="app">
      <TopBar stack={stack} />
      <Messages />
      {stack ? <Workbench stack={stack} /> : <Welcome />}
      <StatusBar stack={stack} />
      <DropZone />
      <DialogHost />
    </div>
  );
}

function Workbench({ stack }: { stack: StackView }): ReactElement {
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
