import { useEffect, useEffectEvent, useState } from 'react';
import { create } from 'zustand';
import type { Summary } from '../../workers/api/diff';
import type { Both } from '../../workspace/diff/change';
import type { ChangeFilter, ChangeRow } from '../../workspace/diff/change-tree';
import type { Aspect } from '../../workspace/diff/details';
import { api } from '../api';
import { runJob } from '../state/jobs';
import { useStore } from '../state/store';
import type { Version } from './versions';

interface Browsing {
  comparison?: number;
  filter: ChangeFilter;
  /** The ids of the folders that are folded up. */
  closed: string[];
  /** A row of the tree. */
  cursor: number;
  /** The change on show, which stays while the cursor passes a folder. */
  selected?: number;
}

interface DiffState extends Browsing {
  chosen?: Both<Version>;
  aspect?: Aspect;
}

const UNTOUCHED: Browsing = { filter: { hidden: [], text: '' }, closed: [], cursor: -1, selected: undefined };

/** It outlives the view, so that the user can open a file and come back. */
export const useDiff = create<DiffState>(() => UNTOUCHED);

export const setFilter = (changes: Partial<ChangeFilter>): void =>
  useDiff.setState(({ filter }) => ({ filter: { ...filter, ...changes }, cursor: -1 }));

export function toggleFolder({ id }: ChangeRow): void {
  useDiff.setState(({ closed }) => ({
    closed: closed.includes(`${id}`) ? closed.filter((other) => other !== id) : [...closed, `${id}`],
  }));
}

/** Compares again whenever the versions or their stacks change. The worker keeps its last result. */
export function useComparison(layers: Both<number[]>): { summary?: Summary; isRunning: boolean; retry(): void } {
  const revisions = useStore(({ stacks }) => stacks.map(({ revision }) => revision).join());
  const [attempt, setAttempt] = useState(0);
  const request = JSON.stringify([layers, attempt]);
  const [answer, setAnswer] = useState<{ request: string; summary?: Summary }>();

  const run = useEffectEvent((signal: AbortSignal) =>
    runJob('Comparing', (options) => api.diff.run(layers, options), signal),
  );
  useEffect(() => {
    const abort = new AbortController();
    void run(abort.signal).then((summary) => {
      if (abort.signal.aborted) return;
      if (summary && summary.id !== useDiff.getState().comparison)
        useDiff.setState({ ...UNTOUCHED, comparison: summary.id });
      setAnswer({ request, summary });
    });
    return () => abort.abort();
  }, [request, revisions]);

  const isRunning = answer?.request !== request;
  return { summary: isRunning ? undefined : answer.summary, isRunning, retry: () => setAttempt(attempt + 1) };
}
