import { invalid } from '../../../bytes/errors';
import type { AssetFormat } from '../../../model/asset';
import { editText, type PlacedRow, spliceRows, type TextRange } from '../common/edits';
import { readRecords } from './decode';
import { isComment, withoutRemark } from './syntax';

/** The text that records are read from, and for each of its characters the place in the whole text. */
function withoutComments(text: string): { bare: string; places: Uint32Array } {
  const places = new Uint32Array(text.length + 1);
  const lines: string[] = [];
  let [from, to] = [0, 0];
  for (const line of text.split('\n')) {
    if (!isComment(line)) {
      const kept = withoutRemark(line);
      lines.push(kept);
      for (let at = 0; at <= kept.length; at++) places[to++] = from + at;
    }
    from += line.length + 1;
  }
  return { bare: lines.join('\n'), places };
}

/** Finds the cells one after the other. A cell that has absorbed a stray `#` is found piece by piece. */
function placeRows(bare: string, rows: readonly string[][]): PlacedRow[] {
  const closing = /\s*#/y;
  let at = 0;
  return rows.map((row) => {
    const rowStart = at;
    const cells = row.map((cell): TextRange => {
      const starts = cell.split('#').map((piece) => {
        const start = bare.indexOf(piece, at);
        at = start + piece.length;
        return start;
      });
      const end = (closing.lastIndex = at);
      if (closing.test(bare)) at = closing.lastIndex;
      return [starts[0], end];
    });
    // An empty first cell stands right before its `#`, and not at the end of the row before.
    if (row[0] === '') cells[0] = Array<number>(2).fill(bare.indexOf('#', rowStart)) as [number, number];
    return { range: [cells[0][0], at], cells };
  });
}

export const editHashTable: Required<AssetFormat>['editTable'] = (bytes, context, changes) =>
  editText(bytes, context, (text) => {
    const { bare, places } = withoutComments(text);
    const { rows, width } = readRecords(bare.split('\n'), context);
    const placed = placeRows(bare, rows);
    // A new row breaks its lines where the last whole one does.
    const model = placed.findLast(({ cells }) => cells.length === width);
    const gapAfter = (column: number): string => {
      const gap = model && bare.slice(model.cells[column][1], model.cells[column + 1]?.[0] ?? model.range[1]);
      return gap?.includes('#') ? gap : '#';
    };
    const inText = ([start, end]: TextRange): TextRange => [
      places[start],
      end > start ? places[end - 1] + 1 : places[start],
    ];
    return spliceRows(
      text,
      placed.map(({ range, cells }) => ({ range: inText(range), cells: cells.map(inText) })),
      changes,
      {
        spell(typed) {
          if (typed.includes('#')) throw invalid(`"${typed}" has a #, which would end the cell`);
          if (typed.split('\n').some(isComment))
            throw invalid(`"${typed}" has a line that starts with //, which makes it a comment`);
          return typed;
        },
        extension: (cells) => cells.map((cell) => `${cell}#`).join(''),
        newRow: (cells) => cells.map((cell, column) => cell + gapAfter(column)).join(''),
        width,
      },
    );
  });
