import type { Job } from '../../model/job';
import { plainText } from '../../model/record-rules';
import { foldKey } from '../../model/records';
import type { Cell } from '../../model/shapes/table';
import { labelRecords } from '../links/labels';
import { StringResolver } from '../links/meaning';
import { NAME } from '../records/record-sheet';
import { type CellReader, cellText } from '../sheets/sheet';
import type { Workspace } from '../workspace';

/** Finding the names reads every record, so only a query that can match a name waits for it. A key of `undefined` is a bare word. */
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
  const interpreter = await StringResolver.of(workspace, stack);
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

/** The name of the CSV column that has the texts of a column's tags. Keys have no spaces, so it cannot clash with one. */
export const textColumnOf = (key: string): string => `${key} (text)`;

const ROWS_AT_ONCE = 256;

/**
 * A table that can be imported again: each column has what is stored, and is followed by what is shown where that differs.
 * Texts in the tags' place could not be told from edits.
 */
export async function withTextColumns(
  stored: CellReader,
  shown: CellReader,
  rows: Uint32Array,
  keys: readonly string[],
  job: Job,
): Promise<{ reader: CellReader; columns: readonly string[] }> {
  if (shown === stored) return { reader: stored, columns: keys };
  const hasTexts = new Set<string>();
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    await job.takeTurn?.();
    job.signal.throwIfAborted();
    const some = rows.subarray(start, start + ROWS_AT_ONCE);
    const unchecked = keys.filter((key) => !hasTexts.has(key));
    const texts = shown.read(some, unchecked);
    stored.read(some, unchecked).forEach((cells, row) => {
      cells.forEach((cell, column) => {
        const text = texts[row][column];
        if (text !== cell && cellText(text) !== cellText(cell)) hasTexts.add(unchecked[column]);
      });
    });
  }
  const textKeys = keys.filter((key) => hasTexts.has(key));
  const sources = [...keys, ...textKeys.map(textColumnOf)];
  const read: CellReader['read'] = (some, columns) => {
    const places = columns.map((column) => sources.indexOf(column));
    const texts = shown.read(some, textKeys);
    return stored.read(some, keys).map((cells, row) => {
      const all = cells.concat(texts[row]);
      return places.map((place) => all[place]);
    });
  };
  return { reader: { read }, columns: keys.flatMap((key) => (hasTexts.has(key) ? [key, textColumnOf(key)] : key)) };
}
