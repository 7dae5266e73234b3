import type { AssetFormat } from '../../../model/asset';
import { parseDecimal } from '../../../model/decimal';
import { editText } from '../common/edits';
import { FIELD, isEnd, type PlacedLine, placedLines } from './lines';

/** A line of the result. `x` and `y` are where it has to be, whether or not it says so. */
interface Line {
  text: string;
  x?: number;
  y?: number;
}

const isBare = (text: string): boolean => parseDecimal(text) !== undefined || text === 'TRUE' || text === 'FALSE';

/** A number that was stored as text stays text, and so does one with leading zeros. */
function spell(typed: string, old = ''): string {
  const wasText = old.startsWith('"') && isBare(old.slice(1, -1));
  if (isBare(typed) && !wasText && !/^-?0\d/.test(typed)) return typed;
  return `"${typed.replaceAll(';', ';;').replaceAll('\n', '\x1b :')}"`;
}

/** A cell's formula goes with its old value, or a spreadsheet would bring that back. */
const withValue = (line: string, value: string): string =>
  line
    .trimEnd()
    .replace(FIELD, (field, letter) => (letter === 'K' ? `;K${value}` : 'ES'.includes(letter) ? '' : field));

/** States a line's position wherever the line before no longer implies it. */
function positioned(lines: readonly Line[]): string[] {
  let at = { x: 1, y: 1 };
  return lines.map(({ text, x, y }) => {
    if (x === undefined || y === undefined) return text;
    const states = (wanted: string): boolean =>
      [...text.trimEnd().matchAll(FIELD)].some(([, letter]) => letter === wanted);
    const missing = (y !== at.y && !states('Y') ? `;Y${y}` : '') + (x !== at.x && !states('X') ? `;X${x}` : '');
    at = { x, y };
    return text[0] + missing + text.slice(1);
  });
}

/** A deleted row leaves its number unused, since renumbering would change every row below it. */
export const editSlk: Required<AssetFormat>['editTable'] = (bytes, context, { changed, removed, added }) =>
  editText(bytes, context, (source) => {
    const texts = source.split('\n');
    const lines = texts.map((text): Line[] => [{ text }]);
    const byY = new Map<number, PlacedLine[]>();
    for (const placed of placedLines(texts)) {
      const { index, x, y, value } = placed;
      lines[index] = [{ text: texts[index], x, y }];
      if (value !== undefined && !byY.get(y)?.push(placed)) byY.set(y, [placed]);
    }
    const numbers = [...byY.keys()].sort((a, b) => a - b);
    const cellsOf = (row: number): PlacedLine[] => byY.get(numbers[row + 1]) ?? [];

    for (const [row, typed] of changed) {
      const cells = cellsOf(row);
      const { y } = cells[0];
      const columns = [...typed].sort(([a], [b]) => a - b);
      const fresh = columns.filter(([column]) => !cells.some(({ x }) => x === column + 1));
      for (const { index, x, value } of cells) {
        const text = typed.get(x - 1);
        if (text !== undefined)
          lines[index] = text === '' ? [] : [{ text: withValue(texts[index], spell(text, value)), x, y }];
      }
      for (const [column, text] of fresh.filter(([, text]) => text !== '')) {
        const line = { text: `C;X${column + 1};K${spell(text)}`, x: column + 1, y };
        const neighbours = lines[(cells.findLast(({ x }) => x <= column) ?? cells[0]).index];
        neighbours.push(line);
        neighbours.sort((a, b) => (a.x ?? 0) - (b.x ?? 0));
      }
    }
    for (const row of removed) for (const { index } of cellsOf(row)) lines[index] = [];

    const lastY = numbers.at(-1) ?? 0;
    const addedLines = added.flatMap(({ copyOf, texts: typed }, index) => {
      const values = new Map((copyOf === undefined ? [] : cellsOf(copyOf)).map(({ x, value }) => [x, value]));
      for (const [column, text] of typed) {
        if (text === '') values.delete(column + 1);
        else values.set(column + 1, spell(text, values.get(column + 1)));
      }
      const y = lastY + index + 1;
      return [...values]
        .sort(([a], [b]) => a - b)
        .map(([x, value], at) => ({ text: `C;X${x}${at === 0 ? `;Y${y}` : ''};K${value}`, x, y }));
    });
    const end = texts.some(isEnd) ? texts.findIndex(isEnd) : texts.findLastIndex(Boolean) + 1;
    lines.splice(end, 0, addedLines);
    // Readers size their table by the bounds record.
    const bounds = lines.find(([line]) => line?.text.startsWith('B;'))?.[0];
    if (bounds && added.length > 0) {
      const last = lastY + added.length;
      bounds.text = bounds.text
        .replace(/;Y(\d+)/, (_, old) => `;Y${Math.max(Number(old), last)}`)
        .replace(/(;D\d+ \d+ )(\d+)/, (_, corner, old) => corner + Math.max(Number(old), last - 1));
    }
    return positioned(lines.flat()).join('\n');
  });
