import { useEffect, useRef, useState } from 'react';
import { create } from 'zustand';
import type { Offer } from '../../workers/edit-storage/calls';
import { api } from '../api';
import { useStore } from '../state/store';

/** Looking for kept edits may read the files, which must not hold up their first rows. */
const LOOK_AFTER_MS = 400;
/** The list is polled, because no event tells a page that another tab has been closed. */
const LOOK_AGAIN_MS = 1000;

const useChanges = create(() => ({ count: 0 }));

/** Call after a set has been restored or discarded. */
export const refreshOffers = (): void => useChanges.setState(({ count }) => ({ count: count + 1 }));

addEventListener('focus', refreshOffers);

/** The kept sets that no archive of this tab holds; `undefined` until they are known. */
export function useOffers(): Offer[] | undefined {
  const layers = useStore(({ stacks }) => stacks.flatMap((stack) => stack.layers.map(({ id }) => id)).join());
  const changeCount = useChanges(({ count }) => count);
  const [found, setFound] = useState<Offer[]>();
  const lookedAt = useRef<string>(undefined);
  useEffect(() => {
    let isCurrent = true;
    const look = async (): Promise<void> => {
      // Without storage there is nothing to offer, and the first edit says so.
      const offers = await api.kept.offers(null).catch(() => []);
      if (!isCurrent) return;
      lookedAt.current = layers;
      setFound(offers);
      if (offers.some(({ isInOtherTab }) => isInOtherTab)) timer = setTimeout(look, LOOK_AGAIN_MS);
    };
    let timer = setTimeout(look, lookedAt.current === layers ? 0 : LOOK_AFTER_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [layers, changeCount]);
  return found;
}
