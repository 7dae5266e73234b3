import Papa from 'papaparse';
import { invalid } from '../../../bytes/errors';
import type { AssetFormat } from '../../../model/asset';
import { editText, type PlacedRow, spliceRows, type TextRange } from '../common/edits';
import { DOS_END_MARK, readTabRows } from './decode';
import { isSpreadsheetName } from './names';

/** Every row that is not blank. The parser gives values, but not where they stand. */
function placeRows(text: string, separator: string, hasQuoting: boolean): PlacedRow[] {
  const ending = String.raw`(?=${separator.replace('|', String.raw`\|`)}|\n|$)`;
  const cell = new RegExp(String.raw`${hasQuoting ? `"([^"]*(?:""[^"]*)*)" *${ending}|` : ''}[^\n]*?${ending}`, 'y');
  const rows: PlacedRow[] = [];
  for (let at = 0; at < text.length; at++) {
    const start = at;
    const cells: TextRange[] = [];
    let isBlank = true;
    for (; ; at += separator.length) {
      cell.lastIndex = at;
      const [raw, value = raw] = cell.exec(text) as RegExpExecArray;
      isBlank &&= value.trim() === '';
      cells.push([at, (at += raw.length)]);
      if (!text.startsWith(separator, at)) break;
    }
    if (!isBlank && text.slice(start, at) !== DOS_END_MARK) rows.push({ range: [start, at], cells });
  }
  return rows;
}

export const editTabTable: Required<AssetFormat>['editTable'] = (bytes, context, changes) =>
  editText(bytes, context, (text) => {
    const { separator, data } = readTabRows(text, context);
    const hasQuoting = !Papa.parse(text, { delimiter: separator, newline: '\n' }).errors.some(
      ({ type }) => type === 'Quotes',
    );
    const all = placeRows(text, separator, hasQuoting);
    const isSpreadsheet = isSpreadsheetName(context.path);
    const hasDecimalCommas =
      isSpreadsheet &&
      separator[0] !== ',' &&
      data.some((row) => row.some((cell) => /^-?[\d.]+,(\d\d?|\d{4,})$/.test(cell)));
    return spliceRows(text, all.slice(all.length - data.length), changes, {
      spell(typed, _column, old) {
        const breaksRow = typed.includes(separator) || typed.includes('\n');
        // The games know no quoting that would hide these.
        if (breaksRow && !(isSpreadsheet && hasQuoting))
          throw invalid(`"${typed}" has a line break or the table's separator, which would end the cell`);
        if (hasDecimalCommas && /^-?\d+\.\d+$/.test(typed)) return typed.replace('.', ',');
        const isQuoted = hasQuoting && (breaksRow || typed.startsWith('"') || (old.startsWith('"') && typed !== ''));
        return isQuoted ? `"${typed.replaceAll('"', '""')}"` : typed;
      },
      extension: (cells) => cells.map((cell) => separator + cell).join(''),
      newRow: (cells) => cells.join(separator),
      width: all.reduce((widest, { cells }) => Math.max(widest, cells.length), 1),
    });
  });
