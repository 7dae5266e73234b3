import { Columns2, X } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import { baseName } from '../../model/paths';
import { api } from '../api';
import { Button } from '../controls/Button';
import { showContextMenu } from '../controls/ContextMenu';
import { TOOLS } from '../feature';
import { useCall } from '../hooks/use-call';
import { useShortcut } from '../hooks/use-shortcut';
import { type Place, useStore } from '../state/store';
import { closeOtherPane, closeTab, isSameTab, keepShown, openBeside, showTab, tabKeyOf, useTabs } from '../state/tabs';

export default function TabStrip({ shown }: { shown: Place }): ReactElement {
  const { kept, beside } = useTabs();
  const isKept = (place: Place): boolean => kept.some((tab) => isSameTab(tab, place));
  const previews = (beside && !isSameTab(shown, beside) ? [beside, shown] : [shown]).filter((place) => !isKept(place));
  const tabs = [...kept, ...previews];
  const step = (by: number): void =>
    showTab(tabs[(tabs.findIndex((tab) => isSameTab(tab, shown)) + by + tabs.length) % tabs.length]);
  const toggleSplit = (): void =>
    beside ? closeOtherPane() : openBeside(kept.findLast((tab) => !isSameTab(tab, shown)) ?? shown);
  useShortcut('Alt+PageDown', () => step(1));
  useShortcut('Alt+PageUp', () => step(-1));
  useShortcut('Alt+W', () => closeTab(shown));
  useShortcut('Ctrl+\\', toggleSplit);
  return (
    <nav className="tab-strip" aria-label="Tabs">
      <ul>
        {tabs.map((place) => (
          <Tab
            key={tabKeyOf(place)}
            place={place}
            isKept={isKept(place)}
            isShown={isSameTab(place, shown)}
            isBeside={isSameTab(place, beside)}
          />
        ))}
      </ul>
      <Button
        icon={Columns2}
        label="Two panes"
        title="Two panes (Ctrl+\)"
        aria-pressed={!!beside}
        onClick={toggleSplit}
      />
    </nav>
  );
}

function useTitle({ stack: id, at }: Place): string {
  const stack = useStore(({ stacks }) => stacks.find((open) => open.id === id));
  const path = useCall(api.files.path, 'file' in at ? { stack: id, file: at.file } : undefined).value;
  if ('file' in at) return path ?? '…';
  if ('folder' in at) return at.folder.slice(0, -1) || (stack?.label ?? '');
  if ('filter' in at) return `Matches of “${at.filter}”`;
  if ('layer' in at) return stack?.layers.find((layer) => layer.id === at.layer)?.label ?? '';
  return TOOLS.find((tool) => tool.id === at.tool)?.label ?? '';
}

function Tab(props: { place: Place; isKept: boolean; isShown: boolean; isBeside: boolean }): ReactElement {
  const { place, isKept, isShown, isBeside } = props;
  const title = useTitle(place);
  const name = 'file' in place.at || 'folder' in place.at ? baseName(title) : title;
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isShown) item.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [isShown, title]);
  const close = (): void => closeTab(place);
  const keep = (): void => {
    showTab(place);
    keepShown();
  };
  const closeOthers = (): void => {
    showTab(place);
    closeOtherPane();
    useTabs.setState({ kept: [place] });
  };
  return (
    <li
      ref={item}
      className={`${isKept ? '' : 'preview'} ${isShown || isBeside ? 'on-screen' : ''}`}
      onAuxClick={({ button }) => button === 1 && close()}
      onContextMenu={(event) =>
        showContextMenu(event, [
          !isKept && { label: 'Keep open', run: keep },
          { label: 'Open to the side', keys: 'Ctrl+\\', run: () => openBeside(place) },
          { label: 'Close', keys: 'Alt+W', run: close },
          { label: 'Close the others', run: closeOthers },
        ])
      }
    >
      <button
        type="button"
        className="clipped"
        title={isKept ? title : `${title}\nA preview: double-click to keep it`}
        aria-current={isShown}
        onClick={() => showTab(place)}
        onDoubleClick={keep}
      >
        {name}
      </button>
      <Button icon={X} label={`Close the tab ${name}`} onClick={close} />
    </li>
  );
}
