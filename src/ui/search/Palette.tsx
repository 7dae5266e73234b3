import './palette.css';
import { type KeyboardEvent, type ReactElement, useId, useState } from 'react';
import { Dialog, openDialog } from '../controls/Dialog';
import { lazy } from '../controls/lazy';
import type { Action } from '../feature';

const Suggestions = lazy(() => import('./Suggestions'));

export const PALETTE: Action = {
  label: 'Go to a file or an action',
  keys: 'Ctrl+K',
  isInPalette: false,
  run: () => openDialog(<Palette />),
};

/** The box itself is always loaded, so that no letter typed right after the shortcut is lost. */
function Palette(): ReactElement {
  const id = useId();
  const [{ text, steps }, setInput] = useState({ text: '', steps: 0 });
  const [isEntered, setEntered] = useState(false);
  const currentId = `${id}-${text.length}-${steps}`;

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) setInput({ text, steps: steps + step });
    else setEntered(true);
  };

  return (
    <Dialog title="Go to" className="palette">
      <input
        type="text"
        role="combobox"
        aria-label="Path, name or action"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={currentId}
        placeholder="Type a path, a display name or an action"
        spellCheck={false}
        value={text}
        onChange={({ target }) => setInput({ text: target.value, steps: 0 })}
        onKeyDown={onKeyDown}
      />
      <Suggestions id={id} currentId={currentId} typed={text.trim()} steps={steps} isEntered={isEntered} />
    </Dialog>
  );
}
