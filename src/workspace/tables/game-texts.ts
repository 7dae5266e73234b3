import type { Job } from '../../model/job';
import { plainText } from '../../model/record-rules';
import type { Cell } from '../../model/shapes/table';
import { labelRecords } from '../links/labels';
import { Interpreter } from '../links/meaning';
import { foldKey } from '../query/keys';
import type { Workspace } from '../workspace';
import { NAME } from './record-sheet';
import type { CellReader } from './sheet';

/** Naming takes every record, so it is waited for only where a key asks for names. `undefined` is a bare word. */
export async function awaitNames(
  workspace: Workspace,
  stack: number,
  keys: readonly (string | undefined)[],
  job: Job,
): Promise<void> {
  const needsNames = keys.some((key) => key === undefined || foldKey(key) === NAME);
  if (needsNames) await labelRecords(workspace.stack(stack), workspace.pool, job);
}

/** Gives a tag's text, and any other string as it is. */
export async function loadTagTexts(workspace: Workspace, stack: number): Promise<(value: string) => string> {
  const interpreter = await Interpreter.of(workspace, stack);
  const texts = new Map<string, string>();
  return (value) => {
    if (!texts.has(value)) {
      const meaning = interpreter?.meaningOf(value);
      texts.set(value, meaning?.kind === 'text' ? plainText(meaning.spans) : value);
    }
    return texts.get(value) ?? value;
  };
}

/** `records` with each tag replaced by its text, as the grid shows it. */
export async function withTagsAsText(workspace: Workspace, stack: number, records: CellReader): Promise<CellReader> {
  const textOf = await loadTagTexts(workspace, stack);
  const shown = (cell: Cell): Cell => {
    if (typeof cell === 'string') return textOf(cell);
    return Array.isArray(cell) && typeof cell[0] === 'string' ? cell.map(textOf) : cell;
  };
  return { read: (rows, columns) => records.read(rows, columns).map((cells) => cells.map(shown)) };
}
