import { create } from 'zustand';
import { navigate, updatedPlace } from './navigation';
import { type Place, targetKey, useStore } from './store';

interface Tabs {
  /** The places that the user has kept. One that is shown and not among them is a preview. */
  kept: Place[];
  /** With two panes, what the inactive one shows. The active one shows the store's place. */
  beside?: Place;
  /** 0 for the left pane, 1 for the right. */
  activeSide: number;
}

export const useTabs = create<Tabs>(() => ({ kept: [], activeSide: 0 }));

/** A tool has one tab, whatever it was asked. */
export const tabKeyOf = ({ stack, at }: Place): string => `${stack} ${'tool' in at ? at.tool : targetKey(at)}`;

export const isSameTab = (a: Place, b: Place | undefined): boolean => b !== undefined && tabKeyOf(a) === tabKeyOf(b);

export function keepShown(): void {
  const { place } = useStore.getState();
  const { kept } = useTabs.getState();
  if (place && !kept.some((tab) => isSameTab(tab, place))) useTabs.setState({ kept: [...kept, place] });
}

/** What is shown stays in its pane, and `place` opens in the other, which becomes the active one. */
export function openBeside(place: Place): void {
  keepShown();
  useTabs.setState(({ activeSide }) => ({ beside: useStore.getState().place, activeSide: 1 - activeSide }));
  navigate(place);
  keepShown();
}

export function switchPane(): void {
  const { beside, activeSide } = useTabs.getState();
  if (!beside) return;
  useTabs.setState({ beside: useStore.getState().place, activeSide: 1 - activeSide });
  navigate(beside, { replace: true });
}

export const closeOtherPane = (): void => useTabs.setState({ beside: undefined, activeSide: 0 });

export function showTab(place: Place): void {
  if (isSameTab(place, useTabs.getState().beside)) switchPane();
  else navigate(place);
}

/** A pane closes with its tab. Otherwise a neighbour is shown, and the last tab stays on screen as a preview. */
export function closeTab(place: Place): void {
  const { kept, beside } = useTabs.getState();
  const index = kept.findIndex((tab) => isSameTab(tab, place));
  const rest = kept.filter((tab) => !isSameTab(tab, place));
  const isShown = isSameTab(place, useStore.getState().place);
  const next = isShown && (beside ?? rest[index] ?? rest.at(-1));
  useTabs.setState({ kept: rest });
  if (isShown || isSameTab(place, beside)) closeOtherPane();
  if (next) navigate(next);
}

/** Tabs follow the copies that win, and close with their archives. */
async function updateTabs(): Promise<void> {
  const { kept, beside } = useTabs.getState();
  const before = beside ? [...kept, beside] : kept;
  const after = await Promise.all(before.map(updatedPlace));
  const updated = (place: Place): Place | undefined => (before.includes(place) ? after[before.indexOf(place)] : place);
  if (before.every((place) => updated(place) === place)) return;
  useTabs.setState((now) => {
    const places = now.kept.flatMap((place) => updated(place) ?? []);
    const other = now.beside && updated(now.beside);
    const distinct = [...new Map(places.map((place) => [tabKeyOf(place), place])).values()];
    return { kept: distinct, beside: other, activeSide: other ? now.activeSide : 0 };
  });
}

useStore.subscribe(({ stacks, place }, before) => {
  if (stacks !== before.stacks) void updateTabs();
  // A kept tab remembers where the user was in it, such as a tool's question.
  const { kept } = useTabs.getState();
  if (place && place !== before.place && kept.some((tab) => isSameTab(tab, place)))
    useTabs.setState({ kept: kept.map((tab) => (isSameTab(tab, place) ? place : tab)) });
});
