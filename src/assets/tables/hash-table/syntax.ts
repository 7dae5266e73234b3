import { baseName, withoutExtension } from '../../../model/paths';

/** The file does not say how many pieces make a record; the game knows it by the name. Empty names are numbered. */
const KNOWN_TABLES: [RegExp, string[]][] = [
  [/^msgstringtable$/, ['text']],
  [/^indoorrswtable$/, ['map']],
  [/^(cardpostfixnametable|carditemnametable|buyingstoreitemlist)$/, ['id']],
  [/^((id)?num2itemdisplaynametable|cardprefixnametable)$/, ['id', 'name']],
  [/^((id)?num2itemresnametable|num2cardillustnametable)$/, ['id', 'resource']],
  [/^((id)?num2itemdesctable|skilldesctable)$/, ['id', 'description']],
  [/^itemslotcounttable$/, ['id', 'slots']],
  [/^mapnametable$/, ['map', 'name']],
  [/^mp3nametable$/, ['map', 'music']],
  [/^resnametable$/, ['name', 'resource']],
  [/^fogparametertable$/, ['map', '', '', '', '']],
  [/^questid2display$/, ['id', '', '', '', '', '']],
  [/^viewpointtable$/, ['map', '', '', '', '', '', '', '', '', '']],
];

export function knownColumns(path: string): string[] | undefined {
  const name = withoutExtension(baseName(path)).toLowerCase();
  return KNOWN_TABLES.find(([pattern]) => pattern.test(name))?.[1];
}

export const isComment = (line: string): boolean => line.trimStart().startsWith('//');

/** Without a comment that follows the line's last piece. */
export const withoutRemark = (line: string): string => line.replace(/#\s*\/\/[^#]*$/, '#');
