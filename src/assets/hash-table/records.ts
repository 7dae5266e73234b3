interface Records {
  rows: string[][];
  warnings: string[];
}

const IDS_NAMED = 10;

const isId = (piece: string): boolean => /^\d+$/.test(piece);
const lastLineOf = (piece: string): string => piece.slice(piece.lastIndexOf('\n') + 1).trim();

/**
 * Takes `width` pieces at a time. One `#` too few or too many would shift every later record, and hand-edited tables
 * are full of those, so with `mends` a table that starts with an id is brought back in step at the next id.
 */
export function toRecords(pieces: readonly string[], width: number, mends: boolean): Records {
  const keyed = mends && width > 1 && isId(pieces[0] ?? '');
  const rows: string[][] = [];
  const slips = new Set<string>();
  for (let at = 0; at < pieces.length; ) {
    const row: string[] = [];
    if (keyed && !isId(pieces[at])) {
      const previous = rows[rows.length - 1];
      const value = previous[width - 1];
      slips.add(previous[0]);
      if (isId(lastLineOf(pieces[at]))) {
        // Stray lines stand before the id.
        row.push(lastLineOf(pieces[at++]));
      } else if (isId(lastLineOf(value))) {
        // A # is missing, so the record before has swallowed the id.
        row.push(lastLineOf(value));
        previous[width - 1] = value.slice(0, -row[0].length).trim();
      } else {
        // A # too many has cut the record before short.
        const rest = [value];
        while (at < pieces.length && !isId(lastLineOf(pieces[at]))) rest.push(pieces[at++]);
        previous[width - 1] = rest.filter(Boolean).join('#');
        continue;
      }
    }
    while (row.length < width && at < pieces.length) row.push(pieces[at++]);
    rows.push(row);
  }

  const warnings: string[] = [];
  if (slips.size > 0) {
    const ids =
      [...slips].slice(0, IDS_NAMED).join(', ') + (slips.size > IDS_NAMED ? ` and ${slips.size - IDS_NAMED} more` : '');
    warnings.push(
      `a # is missing or extra, or a line is stray, after id ${ids}. The table allows for that, but the game may not`,
    );
  }
  const last = rows.at(-1)?.length ?? width;
  if (last < width) {
    warnings.push(`the last record has ${last} of ${width} pieces: a # is missing, or the number of columns is wrong`);
  }
  return { rows, warnings };
}
