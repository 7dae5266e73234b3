import './palette.css';
import { ChevronRight } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useEffectEvent, useId, useState } from 'react';
import { api } from '../api';
import { closeDialog, Dialog } from '../controls/Dialog';
import { PathText } from '../controls/PathText';
import { useCall } from '../hooks/use-call';
import { currentStack, useStore } from '../state/store';
import { RowIcon, RowMarks } from '../tree/RowIcon';
import { type Entry, entriesFor } from './palette-entries';

const MAX_PLACES = 50;

function choose(entry: Entry | undefined): void {
  if (!entry) return;
  closeDialog();
  entry.run();
}

export function Palette(): ReactElement {
  const id = useId();
  const stack = useStore(currentStack);
  const stacks = useStore((state) => state.stacks);
  const [text, setText] = useState('');
  const [wantedCursor, setCursor] = useState(0);
  const typed = text.trim();
  const { value: places = [], pending } = useCall(
    api.search.places,
    stack && typed ? { stack: stack.id, typed, limit: MAX_PLACES } : undefined,
  );
  const entries = entriesFor(typed, places, stack, stacks);
  const cursor = Math.min(wantedCursor, entries.length - 1);

  // Enter may come before the answer to the last letter, and must not choose from an earlier one.
  const [isEntered, setEntered] = useState(false);
  const chooseCurrent = useEffectEvent(() => choose(entries[cursor]));
  useEffect(() => {
    if (isEntered && !pending) chooseCurrent();
  }, [isEntered, pending]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing || entries.length === 0 || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (!step) return setEntered(true);
    const next = (cursor + step + entries.length) % entries.length;
    setCursor(next);
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
  };

  return (
    <Dialog title="Go to" className="palette">
      <input
        type="text"
        role="combobox"
        aria-label="Path, name or action"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={`${id}-${cursor}`}
        placeholder="Type a path, a display name or an action"
        spellCheck={false}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setCursor(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div key={typed} role="listbox" id={id} aria-label="Suggestions" aria-busy={pending}>
        {entries.map((entry, index) => (
          <div
            key={index}
            role="option"
            id={`${id}-${index}`}
            aria-selected={index === cursor}
            onClick={() => choose(entry)}
          >
            <EntryCells entry={entry} />
          </div>
        ))}
      </div>
    </Dialog>
  );
}

function EntryCells({ entry: { label, keys, row } }: { entry: Entry }): ReactElement {
  if (!row) {
    return (
      <>
        <ChevronRight aria-hidden className="muted" />
        <span className="clipped spacer">{label}</span>
        {keys && <kbd>{keys}</kbd>}
      </>
    );
  }
  return (
    <>
      <RowIcon row={row} />
      {row.kind === 'file' && row.label && <strong>{row.label}</strong>}
      <PathText path={label.replace(/\/$/, '')} />
      {row.kind === 'file' && <RowMarks row={row} />}
    </>
  );
}
