import { type Place, useStore } from '../state/store';

/** Back restores the same `Place` object, so its identity distinguishes a return from a new visit. */
const departures = new WeakMap<Place, { list: string; row: number }>();

/** Runs `go`. If that leads elsewhere, Back will find the row of the list that it was done from. */
export function leaveFrom(list: string, row: number, go: () => void): void {
  const { place } = useStore.getState();
  go();
  if (place && place !== useStore.getState().place) departures.set(place, { list, row });
}

export function rowLeftFrom(list: string): number | undefined {
  const { place } = useStore.getState();
  const departure = place && departures.get(place);
  return departure?.list === list ? departure.row : undefined;
}

/** The list takes the focus only if the focused element was removed with the previous view. */
export function takeLostFocus(element: { focus(): void } | null): void {
  if (document.activeElement?.matches('body, main')) element?.focus();
}
