interface Records {
  rows: string[][];
  warnings: string[];
}

const IDS_NAMED = 10;

const isId = (piece: string): boolean => /^\d+$/.test(piece);
const lastLineOf = (piece: string): string => piece.slice(piece.lastIndexOf('\n') + 1).trim();

/** Whether the last line of a record's last piece is really the key of the next record, whose value is `next`. */
function endsWithKey(piece: string, next: string, hasIds: boolean): boolean {
  const key = lastLineOf(piece);
  if (!piece.includes('\n') || key === '') return false;
  const lineGoesOn = /^[ \t]*\S/.test(next);
  return hasIds ? isId(key) && (lineGoesOn || !isId(lastLineOf(next.trim()))) : lineGoesOn;
}

/**
 * Takes `width` pieces at a time. One `#` too few or too many would shift every later record, and hand-edited tables
 * are full of those, so with `mends` the table is brought back in step at the next key, which always starts a line.
 * `pieces` still have the white space around them.
 */
export function toRecords(pieces: readonly string[], width: number, mends: boolean): Records {
  const hasKeys = mends && width > 1;
  const hasIds = hasKeys && isId(pieces[0]?.trim() ?? '');
  const keyAt = (at: number): string => lastLineOf(pieces[at].trim());
  const rows: string[][] = [];
  const slips = new Set<string>();
  for (let at = 0; at < pieces.length;) {
    const row: string[] = [];
    const previous = hasKeys ? rows.at(-1) : undefined;
    if (previous && endsWithKey(pieces[at - 1], pieces[at], hasIds)) {
      // A # is missing, so the record before has swallowed the key.
      slips.add(previous[0]);
      row.push(lastLineOf(pieces[at - 1]));
      previous[width - 1] = previous[width - 1].slice(0, -row[0].length).trim();
    } else if (previous && hasIds && !isId(keyAt(at))) {
      // A # too many has cut the record before short.
      slips.add(previous[0]);
      const rest = [previous[width - 1]];
      while (at < pieces.length && !isId(keyAt(at))) rest.push(pieces[at++].trim());
      previous[width - 1] = rest.filter(Boolean).join('#');
      continue;
    } else if (previous && keyAt(at) !== pieces[at].trim()) {
      // Stray text stands before the key.
      slips.add(previous[0]);
      row.push(keyAt(at++));
    }
    while (row.length < width && at < pieces.length) row.push(pieces[at++].trim());
    rows.push(row);
  }

  const warnings: string[] = [];
  if (slips.size > 0) {
    const ids =
      [...slips].slice(0, IDS_NAMED).join(', ') + (slips.size > IDS_NAMED ? ` and ${slips.size - IDS_NAMED} more` : '');
    warnings.push(
      `a # is missing or extra, or a line is stray, after ${hasIds ? 'id ' : ''}${ids}. The table allows for that, but the game may not`,
    );
  }
  const last = rows.at(-1)?.length ?? width;
  if (last < width) {
    warnings.push(`the last record has ${last} of ${width} pieces: a # is missing, or the number of columns is wrong`);
  }
  return { rows, warnings };
}
