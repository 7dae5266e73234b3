import type { KeyboardEvent, ReactElement } from 'react';

/** What is in the editor of a cell. The grid keeps it, so that scrolling the cell out of view loses nothing. */
export interface CellTyping {
  /** The row's id. */
  id: number;
  name: string;
  text: string;
  /** `text` as it was when the editor opened. Absent where that was refused. */
  initial?: string;
}

interface Props {
  typing: CellTyping;
  onTyping(typing: CellTyping): void;
  onEnd(applies: boolean): void;
}

/** A refused value that comes back does not take the focus from outside the grid. */
function takeFocus(box: HTMLTextAreaElement | null): void {
  if (!box || document.activeElement !== box.closest('[role=grid]')) return;
  box.focus();
  box.select();
}

/** Enter or leaving it applies, Escape does not, and Shift+Enter breaks the line. A refused value stays until Enter or Escape. */
export function CellEditor({ typing, onTyping, onEnd }: Props): ReactElement {
  const isRefused = typing.initial === undefined;
  const onKeyDown = (event: KeyboardEvent): void => {
    const isEnter = event.key === 'Enter' && !event.shiftKey;
    if (event.nativeEvent.isComposing || !(isEnter || event.key === 'Escape')) return;
    event.preventDefault();
    onEnd(isEnter);
  };
  return (
    <textarea
      ref={takeFocus}
      rows={1}
      wrap="off"
      className="cell-editor"
      aria-label={`Value of ${typing.name}`}
      aria-invalid={isRefused}
      spellCheck={false}
      value={typing.text}
      onChange={({ target }) => onTyping({ ...typing, text: target.value })}
      onMouseDown={(event) => event.stopPropagation()}
      onDoubleClick={(event) => event.stopPropagation()}
      onKeyDown={onKeyDown}
      onBlur={() => !isRefused && document.hasFocus() && onEnd(true)}
    />
  );
}
