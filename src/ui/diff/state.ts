import { useEffect, useEffectEvent, useState } from 'react';
import { create } from 'zustand';
import type { DiffRequest, DiffSummary } from '../../library/page/diff';
import type { Both } from '../../workspace/diff/change';
import type { ChangeFilter, ChangeRow } from '../../workspace/diff/change-tree';
import type { Aspect } from '../../workspace/diff/details';
import type { Tick } from '../../workspace/diff/ticks';
import { api } from '../api';
import { runJob } from '../state/jobs';
import { useStore } from '../state/store';
import type { Version } from './versions';

interface Browsing {
  request?: string;
  comparison?: number;
  filter: ChangeFilter;
  /** The ids of the folders that are folded up. */
  closed: string[];
  /** Which changes go into a patch. */
  ticks: Tick[];
  /** A row of the tree. */
  cursor: number;
  /** The change on show, which stays while the cursor passes a folder. */
  selected?: number;
}

interface DiffState extends Browsing {
  chosen?: Both<Version>;
  aspect?: Aspect;
}

const UNTOUCHED: Browsing = {
  filter: { hidden: [], text: '' },
  closed: [],
  ticks: [],
  cursor: -1,
  selected: undefined,
};

/** This state outlives the view, so that the user can open a file and come back. */
export const useDiff = create<DiffState>(() => UNTOUCHED);

export const isFiltering = ({ text, hidden }: ChangeFilter): boolean => text.trim() !== '' || hidden.length > 0;

export const setFilter = (changes: Partial<ChangeFilter>): void =>
  useDiff.setState(({ filter }) => ({ filter: { ...filter, ...changes }, cursor: -1 }));

export function toggleFolder({ id }: ChangeRow): void {
  useDiff.setState(({ closed }) => ({
    closed: closed.includes(`${id}`) ? closed.filter((other) => other !== id) : [...closed, `${id}`],
  }));
}

/** Compares again whenever the request or any stack changes. The worker keeps its last result. */
export function useComparison(request: DiffRequest): { summary?: DiffSummary; isRunning: boolean; retry(): void } {
  const revisions = useStore(({ stacks }) => stacks.map(({ revision }) => revision).join());
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([request, revisions, attempt]);
  const [answer, setAnswer] = useState<{ key: string; summary?: DiffSummary }>();

  const run = useEffectEvent(async (signal: AbortSignal) => {
    const summary = await runJob('Comparing', (options) => api.diff.run(request, options), signal);
    if (summary && !signal.aborted) browse(JSON.stringify(request), summary.id);
    return summary;
  });
  useEffect(() => {
    const abort = new AbortController();
    void run(abort.signal).then((summary) => abort.signal.aborted || setAnswer({ key, summary }));
    return () => abort.abort();
  }, [key]);

  const isRunning = answer?.key !== key;
  return { summary: isRunning ? undefined : answer.summary, isRunning, retry: () => setAttempt(attempt + 1) };
}

/** A new answer to the same request numbers its changes anew, but leaves the user where they were. */
function browse(request: string, comparison: number): void {
  const was = useDiff.getState();
  if (was.request !== request) useDiff.setState({ ...UNTOUCHED, request, comparison });
  else if (was.comparison !== comparison) useDiff.setState({ comparison, selected: undefined });
}
