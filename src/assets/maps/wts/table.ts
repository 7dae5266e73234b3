import { invalid } from '../../../bytes/errors';
import type { AssetDecoder, AssetFormat } from '../../../model/asset';
import { splitLines } from '../../common/probing';
import { editText, type PlacedRow, type RowSyntax, spliceRows, type TextRange } from '../../tables/common/edits';
import { readTableText } from '../../text/encoding';
import { tableOfCells } from '../common/rows';

interface Entry extends PlacedRow {
  /** The editor notes here which object uses the text. */
  comment: string;
}

/** `text` has LF line ends. An entry's cells are its number and its text. */
function placeEntries(text: string): { entries: Entry[]; isCut: boolean } {
  const entries: Entry[] = [];
  let open: { start: number; number: TextRange; comments: string[]; textStart?: number } | undefined;
  let at = 0;
  for (const line of text.split('\n')) {
    if (open?.textStart === undefined) {
      const number = /^[\s\ufeff]*STRING +(\d+)/d.exec(line)?.indices?.[1];
      if (number) open = { start: at, number: [at + number[0], at + number[1]], comments: [] };
      else if (open && line.startsWith('//')) open.comments.push(line.slice(2).trim());
      else if (open && line.startsWith('{')) open.textStart = at + line.length + 1;
    } else if (line.startsWith('}')) {
      const { start, number, comments, textStart } = open;
      const cells: TextRange[] = [number, [Math.min(textStart, at - 1), at - 1]];
      entries.push({ range: [start, at + line.length], cells, comment: comments.join(' ') });
      open = undefined;
    }
    at += line.length + 1;
  }
  return { entries, isCut: open !== undefined };
}

export const decodeWts: AssetDecoder<'table'> = async (bytes, context) => {
  const { text: stored, encoding, warnings } = readTableText(bytes, context);
  const text = splitLines(stored).join('\n');
  const { entries, isCut } = placeEntries(text);
  if (isCut) warnings.push('the last text has no closing brace, so the file may be cut short');
  const shape = tableOfCells(
    ['number', 'text', 'comment'],
    entries.map(({ cells, comment }) => [Number(text.slice(...cells[0])), text.slice(...cells[1]), comment]),
  );
  shape.columns[2].isReadOnly = true;
  return { shape, settings: [encoding], warnings };
};

const SYNTAX: RowSyntax = {
  spell(text, column) {
    if (column === 0 && !/^\d+$/.test(text)) throw invalid(`a text's number is a whole number, not "${text}"`);
    if (/^\}/m.test(text)) throw invalid('a line cannot start with "}", which would end the text');
    return text;
  },
  extension: () => '',
  newRow: ([number, text]) => `\nSTRING ${number}\n{\n${text}\n}`,
  width: 2,
};

/** An entry with nothing between its braces gets the line that a typed text needs. */
export const editWts: Required<AssetFormat>['editTable'] = (bytes, context, changes) =>
  editText(bytes, context, (stored) => {
    const text = stored.replaceAll('\n{\n}', '\n{\n\n}');
    return spliceRows(text, placeEntries(text).entries, changes, SYNTAX);
  });
