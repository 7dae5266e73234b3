import type { Cell } from '../../model/shapes/table';
import { printable } from '../findings';
import { cellValues } from './sheet';

/** The characters that Markdown would read as markup, HTML or a link. An underscore inside a word is none of those. */
const MARKUP = /[\\`*[\]<>&|~$@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu;
/** The characters that Markdown would read as the start of a heading or a list. */
const LINE_START = /^(\s*\d*)([-+#.)])(?=[\s#-]|$)/;

export const asMarkdown = (text: string): string =>
  printable(text.replaceAll('\t', ' ')).replace(MARKUP, '\\$&').replace(LINE_START, '$1\\$2');

/** MediaWiki reads none of the characters that are written as entities. */
const asWiki = (text: string): string =>
  printable(text.replaceAll('\t', ' ')).replace(
    /[&<>[\]{}|~!]|'(?=')|_(?=_)|:(?=\/\/)|^[*#:;=]/g,
    (sign) => `&#${sign.charCodeAt(0)};`,
  );

export type TableMarkup = 'markdown' | 'wiki';

/** A table to post. Columns of numbers are aligned to the right in Markdown. */
export function markupTable(names: readonly string[], rows: readonly Cell[][], markup: TableMarkup): string {
  const escape = markup === 'markdown' ? asMarkdown : asWiki;
  const textOf = (cell: Cell): string => cellValues(cell).join('; ').split(/\r?\n/).map(escape).join('<br>');
  const [head, ...body] = [names, ...rows].map((cells) => cells.map(textOf));
  if (markup === 'wiki') {
    const lines = body.map((cells) => `|-\n| ${cells.join(' || ')}\n`);
    return `{| class="wikitable sortable"\n! ${head.join(' !! ')}\n${lines.join('')}|}\n`;
  }
  const rule = names.map((_, at) =>
    rows.every((cells) => cells[at] === null || typeof cells[at] === 'number') ? '--:' : '---',
  );
  return [head, rule, ...body].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}
