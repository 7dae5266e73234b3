import { create } from 'zustand';
import { type Failure, toFailure } from '../../bytes/errors';
import type { StackView } from '../../library/page/views';
import type { Pattern } from '../../workspace/search/pattern';
import type { FileHits, SearchResult } from '../../workspace/search/search';
import { api } from '../api';
import type { SetSubject } from '../feature';
import { runJob } from '../state/jobs';
import { useStore } from '../state/store';

export const MAX_HITS = 20_000;
/** Hits are limited for each file, so that one file cannot fill the whole list. */
export const MAX_HITS_PER_FILE = 1000;

export interface Question {
  pattern: Pattern;
  scope: SetSubject['of'];
}

export interface Run {
  question: Question;
  /** See `keyOf`. */
  key: string;
  abort: AbortController;
  isRunning: boolean;
  /** One for each file. */
  groups: readonly FileHits[];
  /** Absent while it runs, and if it failed or was cancelled. */
  result?: SearchResult & { fileCount: number };
  failure?: Failure;
  /** The row that the user is on, and the indexes of the groups that are folded up. */
  cursor: number;
  collapsed: ReadonlySet<number>;
}

/** The last search of each stack. It outlives the view, so that the user can open a hit and come back. */
export const useRuns = create<Record<number, Run | undefined>>(() => ({}));

// Nothing else would stop a runaway expression on a stack that has been closed.
useStore.subscribe(({ stacks }, earlier) => {
  if (stacks === earlier.stacks) return;
  for (const { id } of earlier.stacks.filter((stack) => !stacks.some((open) => open.id === stack.id))) {
    useRuns.getState()[id]?.abort.abort();
    useRuns.setState({ [id]: undefined });
  }
});

/** Returns a key that is equal for two searches with the same results. */
export const runKeyOf = ({ catalogRevision }: StackView, question: Question): string =>
  JSON.stringify([question, catalogRevision]);

export function updateRun(stack: number, changes: Partial<Run>): void {
  useRuns.setState(({ [stack]: run }) => ({ [stack]: run && { ...run, ...changes } }));
}

/** Replaces the stack's last search, and cancels that if it still runs. */
export async function startSearch(stack: StackView, question: Question): Promise<void> {
  useRuns.getState()[stack.id]?.abort.abort();
  const abort = new AbortController();
  const key = runKeyOf(stack, question);
  let groups: readonly FileHits[] = [];
  useRuns.setState({ [stack.id]: { question, key, abort, groups, isRunning: true, cursor: 0, collapsed: new Set() } });
  const update = (changes: Partial<Run>): void => {
    if (useRuns.getState()[stack.id]?.abort === abort) updateRun(stack.id, changes);
  };
  const onPiece = (piece: FileHits[]): void => {
    groups = joined(groups, piece);
    update({ groups });
  };
  const request = { stack: stack.id, ...question, maxHits: MAX_HITS, maxHitsPerFile: MAX_HITS_PER_FILE };
  const ending = await runJob(
    'Searching',
    (options) =>
      api.search.contents(request, { ...options, onPiece }).then(
        (result): Partial<Run> => ({ result }),
        (error) => (options.signal.aborted ? {} : { failure: toFailure(error) }),
      ),
    abort.signal,
  );
  update({ ...ending, isRunning: false });
}

/** A batch of hits may continue the file in which the previous batch ended. */
function joined(groups: readonly FileHits[], [first, ...rest]: FileHits[]): FileHits[] {
  const last = groups.at(-1);
  const isSameFile = last?.file.ref.layer === first.file.ref.layer && last.file.ref.entry === first.file.ref.entry;
  if (!isSameFile) return [...groups, first, ...rest];
  return [...groups.slice(0, -1), { ...first, hits: [...last.hits, ...first.hits] }, ...rest];
}
