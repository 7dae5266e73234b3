import './shell.css';
import { type ReactElement, useEffect } from 'react';
import { DialogHost } from '../controls/Dialog';
import { lazy } from '../controls/lazy';
import { ACTIONS, TOOLS } from '../feature';
import { isShortcut, usePageKeys, useShortcut } from '../hooks/use-shortcut';
import { goTo } from '../state/navigation';
import { currentStack, useStore } from '../state/store';
import { DropZone } from './DropZone';
import { Messages } from './Messages';
import { showShortcuts } from './Shortcuts';
import { StatusBar } from './StatusBar';
import { TopBar } from './TopBar';
import { Welcome } from './Welcome';

const Workbench = lazy(() => import('./Workbench'));

export function App(): ReactElement {
  // The empty page needs none of it, and it arrives while the user looks for a file.
  useEffect(() => Workbench.preload(), []);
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
