import { lazy } from '../controls/lazy';
import { type Feature, isWholeStack, Rank, type SetSubject } from '../feature';

/** Below the top, it comes before the list only where there are folders to compare. */
function rankOf(subject: SetSubject): number | undefined {
  const { of, totals } = subject;
  if (!('folder' in of) || totals.fileCount === 0) return undefined;
  return isWholeStack(subject) || totals.ownFileCount < totals.fileCount ? Rank.usual - 1 : Rank.usual + 1;
}

export const overview: Feature = {
  setTabs: [{ id: 'overview', label: 'Overview', rank: rankOf, View: lazy(() => import('./Overview')) }],
};
