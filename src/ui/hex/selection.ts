/** Both ends are included. `cursor` is the end that moves. */
export interface ByteSelection {
  anchor: number;
  cursor: number;
}

export const selectionOver = (offset: number, length = 1): ByteSelection => ({
  anchor: offset + Math.max(1, length) - 1,
  cursor: offset,
});

export const rangeOf = ({ anchor, cursor }: ByteSelection): { offset: number; length: number } => ({
  offset: Math.min(anchor, cursor),
  length: Math.abs(anchor - cursor) + 1,
});

/** Where a key takes the cursor, if it is such a key. */
export function cursorForKey(
  key: string,
  cursor: number,
  page: { rows: number; columns: number },
  toEdge: boolean,
): number | undefined {
  const { rows: pageRows, columns } = page;
  const rowStart = cursor - (cursor % columns);
  return {
    ArrowLeft: cursor - 1,
    ArrowRight: cursor + 1,
    ArrowUp: cursor - columns,
    ArrowDown: cursor + columns,
    PageUp: cursor - pageRows * columns,
    PageDown: cursor + pageRows * columns,
    Home: toEdge ? 0 : rowStart,
    End: toEdge ? Infinity : rowStart + columns - 1,
  }[key];
}
