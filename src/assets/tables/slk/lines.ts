import { damaged } from '../../../bytes/errors';

/** A field is a letter and a value, in which `;;` is a semicolon. Some writers leave a quoted one single. */
export const FIELD = /;([^;])("[^"]*"(?=;|$)|[^;]*(?:;;[^;]*)*)/g;

export const isEnd = (line: string): boolean => line.trim() === 'E';

/** A line that has a position, which counts from 1. A line that does not state one has that of the line before. */
export interface PlacedLine {
  index: number;
  x: number;
  y: number;
  /** A cell's value, as it is written. */
  value?: string;
}

export function* placedLines(lines: readonly string[]): Generator<PlacedLine> {
  let [x, y] = [1, 1];
  for (const [index, line] of lines.entries()) {
    if (isEnd(line)) return;
    // Formatting records move the position too.
    if (!/^[CF];/.test(line)) continue;
    let value: string | undefined;
    for (const [, letter, field] of line.trimEnd().matchAll(FIELD)) {
      if (letter === 'X') x = Number(field);
      else if (letter === 'Y') y = Number(field);
      else if (letter === 'K' && line[0] === 'C') value = field;
    }
    if (value !== undefined && !(Number.isInteger(x) && Number.isInteger(y) && x >= 1 && y >= 1)) {
      throw damaged(`line ${index + 1} should put its cell in a column and a row from 1 up, but says ${x} and ${y}`);
    }
    yield { index, x, y, value };
  }
}
