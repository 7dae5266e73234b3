import { create } from 'zustand';
import type { CheckScope } from '../../library/check';
import type { StackView } from '../../library/page/views';
import { api } from '../api';
import { runJob } from '../state/jobs';

export type ShownCheck = Awaited<ReturnType<typeof api.check.run>>;

interface Run {
  /** The scope and the state of the stack that it covers. */
  key: string;
  abort: AbortController;
  isRunning: boolean;
  result?: ShownCheck;
}

/** By stack. A run outlives the view, so that the user can follow a finding and come back. */
export const useCheckRuns = create<Record<number, Run | undefined>>(() => ({}));

export const runKey = ({ catalogRevision }: StackView, scope: CheckScope): string => `${catalogRevision} ${scope}`;

/** Gives nothing if it was cancelled, or failed and said why. */
export async function runCheck(stack: StackView, scope: CheckScope): Promise<ShownCheck | undefined> {
  const { id } = stack;
  useCheckRuns.getState()[id]?.abort.abort();
  const started: Run = { key: runKey(stack, scope), abort: new AbortController(), isRunning: true };
  useCheckRuns.setState({ [id]: started });
  const result = await runJob(
    'Checking',
    (options) => api.check.run({ stack: id, scope }, options),
    started.abort.signal,
  );
  if (useCheckRuns.getState()[id] === started)
    useCheckRuns.setState({ [id]: { ...started, isRunning: false, result } });
  return result;
}
