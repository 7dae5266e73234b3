import { type KeyboardEvent, type ReactElement, useId, useRef, useState } from 'react';
import { formatCount } from '../../../model/wording';
import type { GridSource } from '../../../workspace/grid/sources';
import { quoteIfNeeded } from '../../../workspace/query/tokens';
import { wordAt } from '../../../workspace/query/word-at';
import { api } from '../../api';
import { Detail } from '../../controls/Detail';
import { useCall } from '../../hooks/use-call';

interface Props {
  source: GridSource;
  text: string;
  placeholder: string;
  isInvalid: boolean;
  autoFocus?: boolean;
  onType(text: string): void;
  onRun(query: string): void;
}

const showActive = (option: HTMLElement | null): void => void option?.scrollIntoView({ block: 'nearest' });

/** Enter runs the query; the arrows, Tab or a click take a suggestion. */
export function QueryBox({ source, text, placeholder, isInvalid, autoFocus, onType, onRun }: Props): ReactElement {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [edit, setEdit] = useState<{ text: string; caret?: number }>();
  const caret = edit?.text === text ? edit.caret : undefined;
  const [active, setActive] = useState(-1);
  const word = caret === undefined ? undefined : wordAt(text, caret);
  const answer = useCall(api.tables.complete, word && { source, key: word.key, text: word.text });
  const suggestions = (answer.input?.key === word?.key && answer.value) || [];

  const change = (changed: string, suggestAt?: number): void => {
    onType(changed);
    setEdit({ text: changed, caret: suggestAt });
    setActive(-1);
  };
  const accept = (suggestion: string | number): void => {
    if (!word || !input.current) return;
    const completion = quoteIfNeeded(`${suggestion}`) + word.suffix;
    input.current.setRangeText(completion, word.start, word.end, 'end');
    change(input.current.value, word.suffix ? word.start + completion.length : undefined);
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
    else if (key === 'Enter' || (key === 'Tab' && !shiftKey)) accept((suggestions[active] ?? suggestions[0])[0]);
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
          {suggestions.map(([label, rowCount], index) => (
            <div
              key={index}
              id={`${id}-${index}`}
              ref={index === active ? showActive : undefined}
              role="option"
              aria-label={`${label}`}
              aria-description={formatCount(rowCount)}
              aria-selected={index === active}
              onClick={() => accept(label)}
            >
              <span className="clipped">{label}</span>
              <Detail className="muted" text={formatCount(rowCount)} />
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
