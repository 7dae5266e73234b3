import { type Place, useStore } from '../state/store';

/** Back brings the very same `Place` again, which tells it from a new visit. */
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

/** Takes the focus only if it went with the view that was left. */
export function takeLostFocus(element: HTMLElement | null): void {
  if (document.activeElement === document.body) element?.focus();
}
