import { diffArrays } from 'diff';
import type { Both } from './change';
import { sharedEnds } from './span';

/** The search for the fewest edits takes quadratic time. */
const TIME_LIMIT_MS = 1000;

/** A stretch that differs: from `start` up to `end` on each side. The items between two such stretches are equal. */
export type Edit = Both<{ start: number; end: number }>;

export interface Alignment {
  edits: Edit[];
  /** Time ran out, so the edits are right but larger than they need be. */
  isCoarse: boolean;
}

/** Lines up two lists of texts. */
export function align({ before, after }: Both<readonly string[]>): Alignment {
  // What only one side has cannot match. Leaving it out keeps the search fast even for a file that was mostly rewritten.
  const inBefore = new Set(before);
  const inAfter = new Set(after);
  const olds = [...before.keys()].filter((index) => inAfter.has(before[index]));
  const news = [...after.keys()].filter((index) => inBefore.has(after[index]));
  const oldTexts = olds.map((index) => before[index]);
  const newTexts = news.map((index) => after[index]);
  const parts = diffArrays(oldTexts, newTexts, { timeout: TIME_LIMIT_MS });

  const edits: Edit[] = [];
  let oldNext = 0;
  let newNext = 0;
  const match = (oldAt: number, newAt: number): void => {
    if (oldAt > oldNext || newAt > newNext) {
      edits.push({ before: { start: oldNext, end: oldAt }, after: { start: newNext, end: newAt } });
    }
    [oldNext, newNext] = [oldAt + 1, newAt + 1];
  };
  let oldShared = 0;
  let newShared = 0;
  for (const { added, removed, count } of parts ?? matchEnds(oldTexts, newTexts)) {
    if (!added && !removed) for (let i = 0; i < count; i++) match(olds[oldShared + i], news[newShared + i]);
    if (!added) oldShared += count;
    if (!removed) newShared += count;
  }
  match(before.length, after.length);
  return { edits, isCoarse: !parts };
}

function matchEnds(before: string[], after: string[]): { added?: boolean; removed?: boolean; count: number }[] {
  const { head, tail } = sharedEnds(before, after);
  return [
    { count: head },
    { removed: true, count: before.length - head - tail },
    { added: true, count: after.length - head - tail },
    { count: tail },
  ];
}
