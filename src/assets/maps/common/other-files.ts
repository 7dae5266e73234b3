import { toFailure } from '../../../bytes/errors';
import type { AssetContext } from '../../../model/asset';
import type { Table } from '../../../model/shapes/table';

/** Gives what `load` gives. A damaged file only adds a warning, since the table that needs it is useful without it. */
export function orWarning<Result>(
  load: Promise<Result | undefined>,
  context: AssetContext,
  warnings: string[],
): Promise<Result | undefined> {
  return load.catch((error) => {
    context.signal.throwIfAborted();
    warnings.push(toFailure(error).message);
    return undefined;
  });
}

export const cellsOf = (table: Table | undefined, name: string): string[] =>
  Array.from(table?.columns.find((column) => column.name === name)?.cells ?? [], (cell) => `${cell ?? ''}`);
