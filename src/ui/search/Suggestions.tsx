import { ChevronRight } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent } from 'react';
import { api } from '../api';
import { closeDialog } from '../controls/Dialog';
import { PathText } from '../controls/PathText';
import { useCall } from '../hooks/use-call';
import { currentStack, useStore } from '../state/store';
import { RowIcon, RowMarks } from '../tree/RowIcon';
import { type Entry, entriesFor } from './palette-entries';

const MAX_PLACES = 50;

interface Props {
  id: string;
  /** For the option at the cursor. */
  currentId: string;
  typed: string;
  /** Presses of the down key less those of the up key. The cursor goes round at the ends. */
  steps: number;
  isEntered: boolean;
}

function choose(entry: Entry | undefined): void {
  closeDialog();
  entry?.run();
}

export default function Suggestions({ id, currentId, typed, steps, isEntered }: Props): ReactElement {
  const stack = useStore(currentStack);
  const stacks = useStore((state) => state.stacks);
  const { value: places = [], pending } = useCall(
    api.search.places,
    stack && typed ? { stack: stack.id, typed, limit: MAX_PLACES } : undefined,
  );
  const entries = entriesFor(typed, places, stack, stacks);
  const current = entries.at(steps % entries.length);
  useEffect(() => void document.getElementById(currentId)?.scrollIntoView({ block: 'nearest' }), [currentId]);

  // Enter may come before the answer to the last letter, and must not choose from an earlier one.
  const chooseCurrent = useEffectEvent(() => choose(current));
  useEffect(() => {
    if (isEntered && !pending) chooseCurrent();
  }, [isEntered, pending]);

  return (
    <div role="listbox" id={id} aria-label="Suggestions" aria-busy={pending}>
      {entries.map((entry, index) => (
        <div
          key={index}
          role="option"
          id={entry === current ? currentId : undefined}
          aria-selected={entry === current}
          onClick={() => choose(entry)}
        >
          <EntryCells entry={entry} />
        </div>
      ))}
    </div>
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
