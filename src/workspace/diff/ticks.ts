import { foldPath } from '../../model/paths';

/** The user has ticked or unticked a file, or a folder, whose path ends in a slash. Paths are folded. */
export interface Tick {
  path: string;
  isTicked: boolean;
}

const covers = (outer: string, inner: string): boolean =>
  outer.endsWith('/') ? inner.startsWith(outer) : inner === outer;

/** Everything is ticked at first, and the latest tick that covers a path decides. */
export function isTicked(ticks: readonly Tick[], path: string): boolean {
  const folded = foldPath(path);
  return ticks.findLast((tick) => covers(tick.path, folded))?.isTicked ?? true;
}

/** A folder is mixed where something in it has been set otherwise. */
export function tickStateOf(ticks: readonly Tick[], path: string): boolean | 'mixed' {
  const state = isTicked(ticks, path);
  return ticks.some((tick) => tick.isTicked !== state && covers(foldPath(path), tick.path)) ? 'mixed' : state;
}

export function toggleTick(ticks: readonly Tick[], path: string): Tick[] {
  const folded = foldPath(path);
  const others = ticks.filter((tick) => !covers(folded, tick.path));
  return [...others, { path: folded, isTicked: tickStateOf(ticks, path) !== true }];
}
