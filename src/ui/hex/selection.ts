export const BYTES_PER_ROW = 16;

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
export function cursorForKey(key: string, cursor: number, pageRows: number, toEdge: boolean): number | undefined {
  const rowStart = cursor - (cursor % BYTES_PER_ROW);
  return {
    ArrowLeft: cursor - 1,
    ArrowRight: cursor + 1,
    ArrowUp: cursor - BYTES_PER_ROW,
    ArrowDown: cursor + BYTES_PER_ROW,
    PageUp: cursor - pageRows * BYTES_PER_ROW,
    PageDown: cursor + pageRows * BYTES_PER_ROW,
    Home: toEdge ? 0 : rowStart,
    End: toEdge ? Infinity : rowStart + BYTES_PER_ROW - 1,
  }[key];
}
