import type { FileRef } from '../../workspace/stack/catalog';
import { makeWay } from '../api';
import { type Place, type Target, useStore } from './store';

/** The browser's history holds only an index into these, so moving the selection by key costs it nothing. */
const places: Place[] = [];
let position = 0;

/** Tells this page's history entries from those left by an earlier load. */
const VISIT = Math.random();

export function navigate(place: Place, { replace = false } = {}): void {
  if ('file' in place.at) makeWay();
  if (!replace && places.length > 0 && JSON.stringify(place) !== JSON.stringify(places[position])) {
    places.length = ++position;
    history.pushState({ visit: VISIT, position }, '');
  }
  places[position] = place;
  useStore.setState({ place });
}

/** Goes somewhere in the stack that is shown. */
export function goTo(at: Target, extras: Pick<Place, 'tab' | 'focus'> & { replace?: boolean } = {}): void {
  const { replace, ...details } = extras;
  const stack = useStore.getState().place?.stack;
  if (stack !== undefined) navigate({ stack, at, ...details }, { replace });
}

/** Goes to a file, in whichever stack its archive is. */
export function goToFile(file: FileRef, details: Pick<Place, 'tab' | 'focus'> = {}): void {
  const stack = useStore.getState().stacks.find(({ layers }) => layers.some(({ id }) => id === file.layer));
  if (stack) navigate({ stack: stack.id, at: { file }, ...details });
}

export function stillExists({ stack, at }: Place): boolean {
  const layers = useStore.getState().stacks.find(({ id }) => id === stack)?.layers;
  if ('file' in at) return layers?.some(({ id, enabled }) => id === at.file.layer && enabled) ?? false;
  if ('layer' in at) return layers?.some(({ id }) => id === at.layer) ?? false;
  return layers !== undefined;
}

export function followHistory(): void {
  history.replaceState({ visit: VISIT, position }, '');
  addEventListener('popstate', ({ state }: { state?: { visit: number; position: number } }) => {
    if (state?.visit !== VISIT) return;
    position = state.position;
    const place = places[position];
    if (place && stillExists(place)) useStore.setState({ place });
  });
}
