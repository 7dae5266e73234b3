import './search.css';
import { Search, Square } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent } from 'react';
import { Button } from '../controls/Button';
import { Placeholder } from '../controls/Notices';
import type { SetSubject, TabProps, ToolProps } from '../feature';
import { goTo } from '../state/navigation';
import { treeOf, useStore } from '../state/store';
import { Results, summaryOf } from './Results';
import { type Question, runKeyOf, startSearch, useRuns } from './runs';
import { PATTERN_KINDS, SearchForm } from './SearchForm';

const BLANK: Question = { pattern: { kind: 'text', text: '' }, scope: { folder: '' } };

/** The search request is part of the history. Without one, the last search is shown. */
export function SearchTool({ stack, params }: ToolProps): ReactElement {
  const run = useRuns((runs) => runs[stack.id]);
  const filter = useStore((state) => treeOf(stack.id, state).filter.trim());
  const question = (params as Question | undefined) ?? run?.question;
  const key = question && runKeyOf(stack, question);
  const startIfNew = useEffectEvent((wanted: string | undefined) => {
    if (question && useRuns.getState()[stack.id]?.key !== wanted) void startSearch(stack, question);
  });
  useEffect(() => startIfNew(key), [key]);

  const ask = (asked: Question): void => {
    if (runKeyOf(stack, asked) === key) void startSearch(stack, asked);
    else goTo({ tool: 'search', params: asked }, { replace: params === undefined });
  };
  const shown = run?.key === key ? run : undefined;
  return (
    <>
      <header className="view-head">
        <h2>Search</h2>
        <span className="muted clipped">{shown && summaryOf(shown)}</span>
        <span className="spacer" />
        {shown?.isRunning && (
          <Button look="outlined" icon={Square} onClick={() => shown.abort.abort()}>
            Stop
          </Button>
        )}
      </header>
      <SearchForm
        initial={question ?? BLANK}
        scopes={filter ? [BLANK.scope, { filter }] : [BLANK.scope]}
        takesFocus={params === undefined || !shown?.cursor}
        onSubmit={ask}
      />
      {shown && <Results key={key} stack={stack.id} run={shown} onAsk={ask} />}
      {!question && <Hints />}
    </>
  );
}

/** A search form for a folder or a filter's matches. The Search tool shows the results. */
export function SearchTab({ subject: { stack, of } }: TabProps<SetSubject>): ReactElement {
  const last = useRuns((runs) => runs[stack.id]?.question);
  return (
    <>
      <SearchForm
        initial={{ ...(last ?? BLANK), scope: of }}
        scopes={[]}
        takesFocus={false}
        onSubmit={(params) => goTo({ tool: 'search', params })}
      />
      <Hints />
    </>
  );
}

function Hints(): ReactElement {
  return (
    <Placeholder icon={Search}>
      <p>Search inside files, and in the keys and values of records.</p>
      <dl className="search-hints">
        {PATTERN_KINDS.map(({ value, label, example, about }) => (
          <div key={value}>
            <dt>{label}</dt>
            <dd>
              <code>{example}</code>
            </dd>
            <dd>{about}</dd>
          </div>
        ))}
      </dl>
    </Placeholder>
  );
}
