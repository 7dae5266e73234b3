import type { Winner } from '../../library/page/files';
import type { FileRef } from '../../workspace/stack/catalog';
import { api } from '../api';
import { type Place, type Target, targetKey, useStore } from './store';

/** The browser's history holds only an index into these, so moving the selection by key costs it nothing. */
const places: Place[] = [];
let position = 0;

/** Tells this page's history entries from those left by an earlier load. */
const VISIT = Math.random();

/**
 * The files that won when the user went to them. Such a place stands for its path, and shows whichever copy wins later.
 * A shadowed copy was chosen on purpose, and stays.
 */
const winners = new WeakMap<Target, Promise<Winner | undefined>>();

/** The keys of the files that the copies in a mod were made from. */
const originals = new Map<string, string>();

/** What a view keeps its state under. A copy in a mod goes on with the state of its original, such as the encoding. */
export const stateKeyOf = (at: Target): string => originals.get(targetKey(at)) ?? targetKey(at);

export function navigate(place: Place, { replace = false } = {}): void {
  const { stack, at } = place;
  if ('file' in at) {
    // A file that cannot be reached says so in its view.
    if (!winners.has(at))
      winners.set(
        at,
        api.files.asWinner({ stack, file: at.file }).catch(() => undefined),
      );
  }
  // The first place gets an entry of its own too, so that Back from it does not leave the page.
  if (!replace && JSON.stringify(place) !== JSON.stringify(places[position])) {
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

/** What a place has become after changes to its stack: itself, another copy of its file, or nothing. */
export async function updatedPlace(place: Place): Promise<Place | undefined> {
  const { stack, at, tab } = place;
  const former = await winners.get(at);
  // The stack may have been closed, which leaves no successor.
  const [successor] = former ? await api.files.successors({ stack, files: [former] }).catch(() => []) : [];
  if (!successor) return stillExists(place) ? place : undefined;
  const next = { file: successor.file };
  if (successor.isAdded) originals.set(targetKey(next), stateKeyOf(at));
  const updated = targetKey(next) === targetKey(at) ? place : { stack, at: next, tab };
  winners.set(updated.at, Promise.resolve(successor));
  return updated;
}

function stillExists({ stack, at }: Place): boolean {
  const layers = useStore.getState().stacks.find(({ id }) => id === stack)?.layers;
  if ('file' in at) return layers?.some(({ id, enabled }) => id === at.file.layer && enabled) ?? false;
  if ('layer' in at) return layers?.some(({ id }) => id === at.layer) ?? false;
  return layers !== undefined;
}

export function followHistory(): void {
  history.replaceState({ visit: VISIT, position }, '');
  addEventListener('popstate', async ({ state }: { state?: { visit: number; position: number } }) => {
    if (state?.visit !== VISIT) return;
    position = state.position;
    const left = places[position];
    const place = left && (await updatedPlace(left));
    if (!place || places[position] !== left) return;
    places[position] = place;
    useStore.setState({ place });
  });
}
