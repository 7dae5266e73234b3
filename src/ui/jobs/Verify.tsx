import { BadgeCheck, RotateCw } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { create } from 'zustand';
import { formatSize, plural } from '../../model/wording';
import { countErrors } from '../../workspace/findings';
import type { VerifyResult } from '../../workspace/verify/verify';
import { api } from '../api';
import { Button } from '../controls/Button';
import { Placeholder } from '../controls/Notices';
import type { ToolProps } from '../feature';
import { runJob } from '../state/jobs';
import { Findings } from './Findings';

interface Run {
  /** The state of the stack that it covers. */
  catalogRevision: number;
  abort: AbortController;
  isRunning: boolean;
  result?: VerifyResult;
}

/** By stack. It outlives the view, so that the user can follow a finding and come back. */
const useRuns = create<Record<number, Run | undefined>>(() => ({}));

async function startVerifying(stack: number, catalogRevision: number): Promise<void> {
  useRuns.getState()[stack]?.abort.abort();
  const started: Run = { catalogRevision, abort: new AbortController(), isRunning: true };
  useRuns.setState({ [stack]: started });
  const result = await runJob('Verifying', (options) => api.jobs.verify(stack, options), started.abort.signal);
  if (useRuns.getState()[stack] === started) useRuns.setState({ [stack]: { ...started, isRunning: false, result } });
}

export default function Verify({ stack }: ToolProps): ReactElement {
  const { catalogRevision } = stack;
  const run = useRuns((runs) => runs[stack.id]);
  const { result, isRunning = true } = run?.catalogRevision === catalogRevision ? run : {};
  useEffect(() => {
    if (useRuns.getState()[stack.id]?.catalogRevision !== catalogRevision)
      void startVerifying(stack.id, catalogRevision);
  }, [stack.id, catalogRevision]);

  return (
    <>
      <header className="view-head">
        <h2>Verify</h2>
        <span className="muted">
          {result &&
            `${plural(result.checked, 'entry', 'entries')} checked, ${formatSize(result.bytes)} read, ${plural(countErrors(result.findings), 'error')}`}
        </span>
        <span className="spacer" />
        <Button
          look="outlined"
          icon={RotateCw}
          disabled={isRunning}
          onClick={() => startVerifying(stack.id, catalogRevision)}
        >
          Run again
        </Button>
      </header>
      {!result && (
        <Placeholder>
          {isRunning ? 'Reading every entry and checking every checksum…' : 'The check did not finish.'}
        </Placeholder>
      )}
      {result?.findings.length === 0 && (
        <Placeholder icon={BadgeCheck}>Every entry is readable and every checksum matches.</Placeholder>
      )}
      {result && result.findings.length > 0 && <Findings findings={result.findings} />}
    </>
  );
}
