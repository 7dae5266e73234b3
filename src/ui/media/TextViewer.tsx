import { ChevronDown, ChevronUp, Info } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import { formatCount, plural } from '../../model/wording';
import { Button } from '../controls/Button';
import { SettingFields, Switch } from '../controls/Fields';
import { Busy } from '../controls/Notices';
import type { ViewerProps } from '../feature';
import { useShortcut } from '../hooks/use-shortcut';
import './media.css';
import { usePreference } from './preferences';
import { type Matches, TextPane } from './text-pane';

interface Search extends Matches {
  wanted: string;
  current: number;
}

export default function TextViewer({ shape, focus, settings, onSetting }: ViewerProps<'text'>): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const findBox = useRef<HTMLInputElement>(null);
  const [pane, setPane] = useState<TextPane>();
  const [loadedPane, setLoadedPane] = useState<TextPane>();
  const [search, setSearch] = useState<Search>({ wanted: '', starts: [], isCapped: false, current: 0 });
  const [wraps, setWraps] = usePreference('wraps');

  useEffect(() => {
    const created = new TextPane(host.current as HTMLElement, shape);
    setPane(created);
    return () => created.destroy();
  }, [shape]);
  useEffect(() => pane?.setWrapping(wraps), [pane, wraps]);

  const show = (found: Search): void => {
    setSearch(found);
    if (found.starts.length > 0) pane?.select(found.starts[found.current], found.wanted.length);
  };
  const find = (wanted: string, from = pane?.selectionStart ?? 0): void => {
    const matches = pane?.find(wanted) ?? search;
    show({
      ...matches,
      wanted,
      current: Math.max(
        0,
        matches.starts.findIndex((start) => start >= from),
      ),
    });
  };
  const step = (by: number): void =>
    show({ ...search, current: (search.current + by + search.starts.length) % search.starts.length || 0 });

  const goToFocus = useEffectEvent((loaded: TextPane) => {
    setLoadedPane(loaded);
    const start = focus?.line ? loaded.startOfLine(focus.line) : 0;
    if (focus?.line) loaded.select(start, 0);
    find(focus?.text ?? search.wanted, start);
  });
  useEffect(() => void pane?.loaded.then(() => goToFocus(pane)), [pane, focus]);
  useShortcut('Ctrl+F', () => findBox.current?.select());

  const count = `${formatCount(search.starts.length)}${search.isCapped ? '+' : ''}`;
  return (
    <>
      <div className="toolbar">
        <span className="button-group">
          <input
            ref={findBox}
            type="search"
            aria-label="Find in the text"
            placeholder="Find"
            value={search.wanted}
            onChange={({ target }) => find(target.value)}
            onKeyDown={({ key, shiftKey }) => {
              if (key === 'Enter') step(shiftKey ? -1 : 1);
              else if (key === 'Escape') pane?.focus();
            }}
          />
          <Button icon={ChevronUp} label="Previous match" disabled={!search.starts.length} onClick={() => step(-1)} />
          <Button icon={ChevronDown} label="Next match" disabled={!search.starts.length} onClick={() => step(1)} />
          <span className="muted figures" aria-live="polite">
            {search.wanted && (search.starts.length ? `${formatCount(search.current + 1)} of ${count}` : 'No matches')}
          </span>
        </span>
        <span className="spacer" />
        {loadedPane && <span className="muted">{plural(loadedPane.lineCount, 'line')}</span>}
        <Switch label="Wrap" checked={wraps} onChange={setWraps} />
        <SettingFields settings={settings} onSetting={onSetting} />
      </div>
      {shape.caption && (
        <div className="banner">
          <Info aria-hidden className="note-icon" />
          <p>{shape.caption}</p>
        </div>
      )}
      {loadedPane !== pane && <Busy />}
      <div ref={host} className="text-pane" />
    </>
  );
}
