import { type KeyboardEvent, type ReactElement, useId, useRef, useState } from 'react';
import { formatCount } from '../../model/wording';
import type { Suggestion } from '../../workspace/query/complete';
import type { GridSource } from '../../workspace/tables/sources';
import { api } from '../api';
import { useCall } from '../hooks/use-call';

interface Props {
  source: GridSource;
  /** The one that was last run. */
  query: string;
  placeholder: string;
  isInvalid: boolean;
  autoFocus?: boolean;
  onRun(query: string): void;
}

const showActive = (option: HTMLElement | null): void => void option?.scrollIntoView({ block: 'nearest' });

/** Enter runs the query; the arrows, Tab or a click take a suggestion. */
export function QueryBox({ source, query, placeholder, isInvalid, autoFocus, onRun }: Props): ReactElement {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [edit, setEdit] = useState<{ of: string; text: string; caret?: number }>();
  if (edit && edit.of !== query) setEdit(undefined);
  const [text, caret] = [edit?.text ?? query, edit?.caret];
  const [active, setActive] = useState(-1);
  const { value, pending } = useCall(
    api.tables.complete,
    caret === undefined ? undefined : { source, query: text, caret },
  );
  const suggestions = value?.suggestions ?? [];

  const change = (changed: string, suggestAt?: number): void => {
    setEdit({ of: query, text: changed, caret: suggestAt });
    setActive(-1);
  };
  const accept = ({ text: completion }: Suggestion): void => {
    if (!value || pending || !input.current) return;
    input.current.setRangeText(completion, value.start, value.end, 'end');
    change(input.current.value, completion.endsWith(':') ? value.start + completion.length : undefined);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const { key, shiftKey } = event;
    const count = suggestions.length;
    if (key === 'Enter' && active < 0) {
      change(text);
      onRun(text);
    } else if (key === 'ArrowDown' && count === 0) change(text, event.currentTarget.selectionStart ?? 0);
    else if (count === 0) return;
    else if (key === 'ArrowDown') setActive((active + 1) % count);
    else if (key === 'ArrowUp') setActive(active > 0 ? active - 1 : count - 1);
    else if (key === 'Enter' || (key === 'Tab' && !shiftKey)) accept(suggestions[active] ?? suggestions[0]);
    else if (key === 'Escape') change(text);
    else return;
    event.preventDefault();
  };

  return (
    <div className="query-box">
      <input
        ref={input}
        type="text"
        role="combobox"
        aria-label="Query"
        aria-autocomplete="list"
        aria-expanded={suggestions.length > 0}
        aria-controls={id}
        aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
        aria-invalid={isInvalid}
        autoFocus={autoFocus}
        autoComplete="off"
        spellCheck={false}
        placeholder={placeholder}
        value={text}
        onChange={({ target }) => {
          change(target.value, target.selectionStart ?? undefined);
          if (target.value === '') onRun('');
        }}
        onKeyDown={onKeyDown}
        onBlur={() => change(text)}
      />
      {suggestions.length > 0 && (
        <div
          id={id}
          role="listbox"
          aria-label="Suggestions"
          className="popover"
          onMouseDown={(event) => event.preventDefault()}
        >
          {suggestions.map((suggestion, index) => (
            <div
              key={index}
              id={`${id}-${index}`}
              ref={index === active ? showActive : undefined}
              role="option"
              aria-label={suggestion.label}
              aria-selected={index === active}
              onClick={() => accept(suggestion)}
            >
              <span className="clipped">{suggestion.label}</span>
              <span className="muted">{formatCount(suggestion.rowCount)}</span>
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
