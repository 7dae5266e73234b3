import { useEffect } from 'react';
import type { ListedRange } from '../../library/page/tree';
import { api } from '../api';
import { change } from '../state/stacks';

/** Each row costs a read, which must not get in the way of the next keystroke. */
const SETTLED_MS = 250;

/** Looks among rows that stay on screen for the first locked entries of an archive that seemed to have none. */
export function useLockSearch(shown: ListedRange | undefined): void {
  useEffect(() => {
    if (!shown) return undefined;
    const search = async (): Promise<void> => {
      if (await api.tree.findFirstLocks(shown).catch(() => false)) await change(api.stacks.view(null));
    };
    const timer = setTimeout(search, SETTLED_MS);
    return () => clearTimeout(timer);
  }, [shown]);
}
