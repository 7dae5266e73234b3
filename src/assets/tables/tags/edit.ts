import type { Bytes } from '../../../bytes/arrays';
import { invalid } from '../../../bytes/errors';
import type { AssetContext, AssetFormat } from '../../../model/asset';
import type { TableChanges } from '../../../model/shapes/table';
import { editText, type PlacedRow, type RowSyntax, spliceRows } from '../common/edits';
import { isTagComment, parseTagLines } from './parse';

const SYNTAX: RowSyntax = {
  spell(text, column, old) {
    if (text.includes('\n')) throw invalid('a tag file cannot hold a line break. Write {^n} for one');
    if (column > 0) return text;
    if (!/^[^\s=]+$/.test(text) || isTagComment(text)) {
      throw invalid(`"${text}" cannot be a tag: it is empty, has a space or "=", or starts a comment`);
    }
    return old === '' ? `${text}=` : text;
  },
  extension: () => '',
  newRow: (cells) => cells.join(''),
  width: 2,
};

function placeRows(text: string): PlacedRow[] {
  return Array.from(text.matchAll(/[^\n]+/g)).flatMap(({ 0: line, index }) =>
    parseTagLines(line).map(([name, value]): PlacedRow => {
      const [start, end] = [index + line.indexOf(name), index + line.length];
      return {
        range: [index, end],
        cells: [
          [start, start + name.length],
          [end - value.length, end],
        ],
      };
    }),
  );
}

export const editTags: Required<AssetFormat>['editTable'] = (bytes, context, changes) =>
  editText(bytes, context, (text) => spliceRows(text, placeRows(text), changes, SYNTAX));

/** Sets a tag's text on the line that counts, which is its last, or on a new line. */
export const withTag = (bytes: Bytes, context: AssetContext, tag: string, markup: string): Promise<Bytes> =>
  editText(bytes, context, (text) => {
    const row = parseTagLines(text).findLastIndex(([name]) => name.toLowerCase() === tag.toLowerCase());
    const changes: TableChanges = {
      changed: new Map(row < 0 ? [] : [[row, new Map([[1, markup]])]]),
      removed: new Set(),
      added: row < 0 ? [{ texts: new Map([tag, markup].entries()) }] : [],
    };
    return spliceRows(text, placeRows(text), changes, SYNTAX) + (text === '' ? '\n' : '');
  });
