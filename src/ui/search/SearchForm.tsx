import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { Pattern } from '../../workspace/search/pattern';
import { Button } from '../controls/Button';
import { Choice, Switch } from '../controls/Fields';
import { useShortcut } from '../hooks/use-shortcut';
import type { Question } from './runs';

export const PATTERN_KINDS: { value: Pattern['kind']; label: string; example: string; about: string }[] = [
  { value: 'text', label: 'Text', example: 'red potion', about: 'In UTF-8, UTF-16, CP949 and Windows-1252 at once' },
  { value: 'regex', label: 'Expression', example: 'level\\s*=\\s*\\d+', about: 'A JavaScript regular expression' },
  { value: 'hex', label: 'Hex bytes', example: '4D 5A ?? 0?', about: 'A question mark stands for any digit' },
  { value: 'mention', label: 'File mentions', example: 'items/sword.tex', about: 'Either slash, either spelling' },
];

function labelOf(scope: Question['scope']): string {
  if ('filter' in scope) return `Matches of “${scope.filter}”`;
  return scope.folder || 'All files';
}

interface Props {
  /** The form starts over whenever this changes. */
  initial: Question;
  /** Other scopes on offer. */
  scopes: Question['scope'][];
  takesFocus: boolean;
  onSubmit(question: Question): void;
}

export function SearchForm({ initial, scopes, takesFocus, onSubmit }: Props): ReactElement {
  const [draft, setDraft] = useState({ of: initial, ...initial });
  if (JSON.stringify(draft.of) !== JSON.stringify(initial)) setDraft({ of: initial, ...initial });
  const { pattern, scope } = draft;
  const change = (changes: Partial<Pattern>): void => setDraft({ ...draft, pattern: { ...pattern, ...changes } });

  const box = useRef<HTMLInputElement>(null);
  const [isFocusedAtFirst] = useState(takesFocus);
  useEffect(() => {
    if (isFocusedAtFirst) box.current?.select();
  }, [isFocusedAtFirst]);
  useShortcut('Ctrl+Shift+F', () => box.current?.select());

  const offered = new Map([initial.scope, ...scopes].map((other) => [JSON.stringify(other), labelOf(other)]));
  return (
    <form
      className="toolbar search-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (pattern.text !== '') onSubmit({ pattern, scope });
      }}
    >
      <input
        ref={box}
        type="search"
        aria-label="Search contents"
        placeholder={PATTERN_KINDS.find(({ value }) => value === pattern.kind)?.example}
        spellCheck={false}
        value={pattern.text}
        onChange={({ target }) => change({ text: target.value })}
      />
      <Choice label="as" value={pattern.kind} choices={PATTERN_KINDS} onChange={(kind) => change({ kind })} />
      {offered.size > 1 && (
        <Choice
          label="in"
          value={JSON.stringify(scope)}
          choices={[...offered].map(([value, label]) => ({ value, label }))}
          onChange={(value) => setDraft({ ...draft, scope: JSON.parse(value) })}
        />
      )}
      <fieldset disabled={pattern.kind === 'hex' || pattern.kind === 'mention'}>
        <Switch label="Match case" checked={!!pattern.matchCase} onChange={(matchCase) => change({ matchCase })} />
      </fieldset>
      <Button type="submit" look="primary">
        Find
      </Button>
    </form>
  );
}
