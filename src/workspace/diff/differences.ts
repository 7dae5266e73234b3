import type { Both } from './change';
import type { ExplainedChange } from './explain';
import { changedElements } from './fields';

/** One old and new value inside a file, whatever its shape. `before` or `after` is absent where that version lacks the value. */
export interface Difference extends Partial<Both<string>> {
  /** A table's row, or a text's line. */
  row?: string;
  /** A record's key, or a table's column. */
  field?: string;
  position?: number;
}

export function differencesOf({ fields, cells, lines, sizes }: Partial<ExplainedChange>): Difference[] {
  if (fields)
    return fields.flatMap((field) => changedElements(field).map((element) => ({ field: field.key, ...element })));
  if (cells) return cells.map(({ column, ...cell }) => ({ field: column, ...cell }));
  if (lines)
    return lines.map(({ before, after, text }) => ({
      row: `line ${after ?? before}`,
      [after ? 'after' : 'before']: text,
    }));
  return sizes && sizes.before !== sizes.after
    ? [{ field: 'size', before: `${sizes.before}`, after: `${sizes.after}` }]
    : [];
}

/** For reports that people read. Of an added or removed record it leaves out the many zero and empty fields. */
export function differencesToRead(change: ExplainedChange): Difference[] {
  if (change.kind === 'changed') return differencesOf(change);
  return differencesOf({
    fields: change.fields?.filter(({ before, after }) =>
      (after ?? before)?.values.some((value) => value !== 0 && value !== ''),
    ),
  });
}

export const placeText = ({ row, field, position }: Difference): string =>
  [row, position ? `${field} #${position}` : field].filter(Boolean).join(', ');

export function oldAndNewText({ before, after }: Difference): string {
  const old = before || '""';
  const now = after || '""';
  if (before === undefined) return `added ${now}`;
  return after === undefined ? `removed ${old}` : `${old} → ${now}`;
}

export const differenceText = (difference: Difference): string =>
  `${placeText(difference)}: ${oldAndNewText(difference)}`;
