import { Info, ListChecks, RotateCw } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent } from 'react';
import type { CheckScope } from '../../library/check';
import { asSentence, plural } from '../../model/wording';
import { Button } from '../controls/Button';
import { Choice } from '../controls/Fields';
import { Placeholder } from '../controls/Notices';
import type { ToolProps } from '../feature';
import { goTo } from '../state/navigation';
import { CheckFindings } from './CheckFindings';
import { runCheck, runKey, useCheckRuns } from './runs';

/** The tool's `params`, so that Back returns to the same list. */
interface Choices {
  scope?: CheckScope;
  filter?: string;
  /** The findings whose places are listed. */
  opened?: string[];
}

const SCOPES: { value: CheckScope; label: string }[] = [
  { value: 'mod', label: 'The mod' },
  { value: 'edits', label: 'Only what my edits broke' },
  { value: 'all', label: 'Everything' },
];

export default function Check({ stack, params }: ToolProps): ReactElement {
  const choices = (params ?? {}) as Choices;
  const { scope = 'mod', filter = '', opened = [] } = choices;
  const choose = (changes: Choices): void =>
    goTo({ tool: 'check', params: { ...choices, ...changes } }, { replace: true });
  const key = runKey(stack, scope);
  const run = useCheckRuns((runs) => runs[stack.id]);
  const { result, isRunning = true } = run?.key === key ? run : {};
  const runUnlessKnown = useEffectEvent((id: number, wanted: string) => {
    if (useCheckRuns.getState()[id]?.key !== wanted) void runCheck(stack, scope);
  });
  useEffect(() => runUnlessKnown(stack.id, key), [stack.id, key]);

  return (
    <>
      <header className="view-head">
        <h2>Check</h2>
        <span className="muted clipped" title={result?.archives.join(', ')}>
          {result &&
            `${plural(result.findings.length, 'finding')} in ${plural(result.checked, 'file')}${scope === 'mod' ? ` of ${result.archives.join(', ')}` : ''}`}
        </span>
        <span className="spacer" />
        <Choice
          label="Look at"
          value={scope}
          choices={SCOPES}
          onChange={(value) => choose({ scope: value as CheckScope })}
        />
        <input
          type="search"
          aria-label="Filter findings"
          placeholder="Filter"
          value={filter}
          onChange={({ target }) => choose({ filter: target.value })}
        />
      </header>
      {result && result.notes.length > 0 && (
        <div className="banner">
          <Info aria-hidden className="note-icon" />
          <p>{result.notes.map(asSentence).join(' ')}</p>
        </div>
      )}
      {!result && isRunning && <Placeholder>Looking for what is missing or wrong…</Placeholder>}
      {!result && !isRunning && (
        <Placeholder>
          The check did not finish.
          <Button look="outlined" icon={RotateCw} onClick={() => runCheck(stack, scope)}>
            Check again
          </Button>
        </Placeholder>
      )}
      {result?.findings.length === 0 && (
        <Placeholder icon={ListChecks}>
          {scope === 'edits' ? 'Check finds nothing that your edits broke.' : 'Check finds nothing missing or wrong.'}
        </Placeholder>
      )}
      {result && result.findings.length > 0 && (
        <CheckFindings
          findings={result.findings}
          filter={filter}
          opened={opened}
          onOpened={(next) => choose({ opened: next })}
        />
      )}
    </>
  );
}
