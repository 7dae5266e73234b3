// What the table formats share in writing changes back.

import type { Bytes } from '../../../bytes/arrays';
import { invalid } from '../../../bytes/errors';
import { CODE_PAGES, loadEncoder } from '../../../codecs/text';
import type { AssetContext } from '../../../model/asset';
import type { CellTexts, TableChanges } from '../../../model/shapes/table';
import { splitLines } from '../../common/probing';
import { readTableText } from '../../text/encoding';
import { rewriteText } from '../../text/rewrite';

/** The rows after the changes. `edit` gets nothing for a row that starts empty, and must not change what it gets. */
export function changedRows<Row>(
  rows: readonly Row[],
  { changed, removed, added }: TableChanges,
  edit: (row: Row | undefined, texts: CellTexts) => Row,
): Row[] {
  const kept = rows.flatMap((row, index) => {
    const texts = changed.get(index);
    return removed.has(index) ? [] : [texts ? edit(row, texts) : row];
  });
  return kept.concat(added.map(({ copyOf, texts }) => edit(copyOf === undefined ? undefined : rows[copyOf], texts)));
}

/** Encodes the strings of a binary table, and refuses what its encoding cannot hold. */
export async function loadStringEncoder({ settings, codePage }: AssetContext): Promise<(text: string) => Bytes> {
  const encoding = settings.encoding ?? codePage;
  if (!(encoding in CODE_PAGES))
    throw invalid(`strings that end at a zero byte cannot be written in ${encoding}. Choose another encoding`);
  const encode = await loadEncoder(encoding);
  return (text) => {
    if (text.includes('\uFFFD'))
      throw invalid(`"${text}" has bytes that are not ${encoding}. Choose the table's encoding first`);
    const bytes = encode(text.normalize('NFC'));
    if (!bytes) throw invalid(`"${text}" cannot be written in ${CODE_PAGES[encoding]}, the table's encoding`);
    return bytes;
  };
}

/** Lets `edit` change a file's text, whose lines all end in LF. The lines that it leaves alone keep their bytes. */
export function editText(bytes: Bytes, context: AssetContext, edit: (text: string) => string): Promise<Bytes> {
  const { text, encoding } = readTableText(bytes, context);
  const lines = edit(splitLines(text).join('\n')).split('\n');
  return rewriteText(bytes, encoding.value, [{ first: 0, count: Infinity, lines }]);
}

export type TextRange = readonly [start: number, end: number];

/** Where a row and each of its cells stand in a text. */
export interface PlacedRow {
  range: TextRange;
  cells: readonly TextRange[];
}

/** How a text table writes its rows. */
export interface RowSyntax {
  /** A cell as the file has it. `old` is what stands in its place. */
  spell(text: string, column: number, old: string): string;
  /** What follows a row that is too short, to give it these cells. */
  extension(cells: readonly string[]): string;
  /** A new row, from as many cells as `width` at least. */
  newRow(cells: readonly string[]): string;
  width: number;
}

/** Applies changes to a text table. Only the changed cells are written anew, and what stands between rows stays. */
export function spliceRows(text: string, rows: readonly PlacedRow[], changes: TableChanges, syntax: RowSyntax): string {
  const newCells = (texts: CellTexts, from: number, least: number): string[] =>
    Array.from({ length: Math.max(least, ...Array.from(texts.keys(), (column) => column + 1)) - from }, (_, index) =>
      syntax.spell(texts.get(from + index) ?? '', from + index, ''),
    );
  const render = ({ range, cells }: PlacedRow, texts: CellTexts): string => {
    let [written, at] = ['', range[0]];
    cells.forEach(([start, end], column) => {
      const typed = texts.get(column);
      if (typed === undefined) return;
      written += text.slice(at, start) + syntax.spell(typed, column, text.slice(start, end));
      at = end;
    });
    return written + text.slice(at, range[1]) + syntax.extension(newCells(texts, cells.length, cells.length));
  };

  let [written, at] = ['', 0];
  rows.forEach((row, index) => {
    const [start, end] = row.range;
    const texts = changes.changed.get(index);
    const isRemoved = changes.removed.has(index);
    if (!isRemoved && !texts) return;
    written += text.slice(at, start) + (texts && !isRemoved ? render(row, texts) : '');
    const fillsLines = (start === 0 || text[start - 1] === '\n') && text[end] === '\n';
    at = isRemoved && fillsLines ? end + 1 : end;
  });
  if (changes.added.length === 0) return written + text.slice(at);

  const added = changes.added.map(({ copyOf, texts }) =>
    copyOf === undefined ? syntax.newRow(newCells(texts, 0, syntax.width)) : render(rows[copyOf], texts),
  );
  // New rows follow the line of the last row, and so stay above closing comments and the DOS end mark.
  const lastLineEnd = rows.length > 0 ? text.indexOf('\n', rows[rows.length - 1].range[1]) : -1;
  const split = lastLineEnd < 0 ? text.length : lastLineEnd + 1;
  written += text.slice(at, split);
  const ending = split < text.length || text.endsWith('\n') ? '\n' : '';
  return `${written}${written === '' || written.endsWith('\n') ? '' : '\n'}${added.join('\n')}${ending}${text.slice(split)}`;
}
