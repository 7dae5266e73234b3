import { foldPath } from '../../model/paths';
import { compileGlob } from '../tree/glob';
import type { ExplainedChange } from './explain';

/**
 * Changes without the fields and columns whose names match a pattern, such as `*Sound`. A file that differs in nothing
 * else is left out too, and `onDropped` hears of it.
 */
export async function* leavingOut(
  changes: AsyncIterable<ExplainedChange>,
  patterns: readonly string[],
  onDropped: () => void,
): AsyncGenerator<ExplainedChange> {
  const globs = patterns.map((pattern) => compileGlob(pattern));
  const isKept = (name: string | undefined): boolean =>
    name === undefined || !globs.some((glob) => glob.test(foldPath(name)));
  const countOf = ({ fields, cells }: ExplainedChange): number => (fields ?? cells ?? []).length;
  for await (const change of changes) {
    const fields = change.fields?.filter(({ key }) => isKept(key));
    const rest = { ...change, fields, cells: change.cells?.filter(({ column }) => isKept(column)) };
    if (change.kind === 'changed' && countOf(rest) === 0 && countOf(change) > 0) onDropped();
    else yield rest;
  }
}
