import type { AssetDecoder } from '../../model/asset';
import { commonest, splitLines } from '../common/probing';
import { choose } from '../common/settings';
import { tableOfRows } from '../common/tables';
import { readTableText } from '../text/encoding';
import { isComment, knownColumns, withoutRemark } from './syntax';

const WIDTHS_OFFERED = 16;

/** Pieces end with `#`, and a record is a fixed number of them. Line breaks mean nothing. */
export const decodeHashTable: AssetDecoder<'table'> = async (bytes, context) => {
  const { text, encoding } = readTableText(bytes, context);
  const lines = splitLines(text)
    .filter((line) => !isComment(line))
    .map(withoutRemark);
  const known = knownColumns(context.path);
  const usual = known?.length ?? guessWidth(lines);
  const offered = [...Array.from({ length: WIDTHS_OFFERED }, (_, index) => index + 1), usual];
  const setting = choose(
    context,
    'width',
    'Columns',
    Object.fromEntries(offered.map((count) => [count, `${count}`])),
    `${usual}`,
  );
  const width = Number(setting.value);

  const pieces = lines
    .join('\n')
    .split('#')
    .map((piece) => piece.trim());
  if (pieces.at(-1) === '') pieces.pop();
  const rows = Array.from({ length: Math.ceil(pieces.length / width) }, (_, row) =>
    pieces.slice(row * width, (row + 1) * width),
  );
  const shape = tableOfRows(known?.length === width ? known : [], rows);
  return { shape, settings: [encoding, setting], warnings: findSlip(rows, width) };
};

/** The commonest number of pieces up to each lone `#`, where descriptions end with one, or else on each line. */
function guessWidth(lines: readonly string[]): number {
  const describes =
    lines.filter((line) => line.trim() === '#').length * 2 > lines.filter((line) => /^\w+#/.test(line)).length;
  const records = describes ? lines.join('\n').split(/(?<=^[ \t]*#)[ \t]*$/m) : lines;
  return commonest(records.map((record) => record.split('#').length - 1).filter(Boolean)) || 1;
}

/** One `#` too few or too many shifts every later record, for the game too. */
function findSlip(rows: readonly string[][], width: number): string[] {
  const isId = (row: string[]): boolean => /^\d+$/.test(row[0]);
  const slipped = width > 1 && rows.length > 0 && isId(rows[0]) ? rows.findIndex((row) => !isId(row)) : -1;
  if (slipped > 0) {
    return [
      `record ${slipped + 1}, the one after id ${rows[slipped - 1][0]}, does not start with an id: a # is missing or extra there`,
    ];
  }
  const last = rows.at(-1)?.length ?? width;
  return last < width
    ? [`the last record has ${last} of ${width} pieces: a # is missing, or the number of columns is wrong`]
    : [];
}
