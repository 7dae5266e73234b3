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
  /** The layers that it covers. */
  layers: string;
  isRunning: boolean;
  result?: VerifyResult;
}

/** By stack. It outlives the view, so that the user can follow a finding and come back. */
const useRuns = create<Record<number, Run | undefined>>(() => ({}));

async function startVerifying(stack: number, layers: string): Promise<void> {
  const started: Run = { layers, isRunning: true };
  useRuns.setState({ [stack]: started });
  const result = await runJob('Verifying', (options) => api.jobs.verify(stack, options));
  if (useRuns.getState()[stack] === started) useRuns.setState({ [stack]: { layers, isRunning: false, result } });
}

export default function Verify({ stack }: ToolProps): ReactElement {
  const layers = stack.layers.flatMap(({ id, enabled }) => (enabled ? id : [])).join();
  const { result, isRunning = true } = useRuns((runs) => runs[stack.id]) ?? {};
  useEffect(() => {
    if (useRuns.getState()[stack.id]?.layers !== layers) void startVerifying(stack.id, layers);
  }, [stack.id, layers]);

  return (
    <>
      <header className="view-head">
        <h2>Verify</h2>
        <span className="muted">
          {result &&
            `${plural(result.checked, 'entry', 'entries')} checked, ${formatSize(result.bytes)} read, ${plural(countErrors(result.findings), 'error')}`}
        </span>
        <span className="spacer" />
        <Button look="outlined" icon={RotateCw} disabled={isRunning} onClick={() => startVerifying(stack.id, layers)}>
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
