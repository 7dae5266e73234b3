import type { AssetContext, AssetDecoder, Setting } from '../../../model/asset';
import { commonest, splitLines } from '../../common/probing';
import { choose } from '../../common/settings';
import { tableOfRows } from '../../common/tables';
import { readTableText } from '../../text/encoding';
import { toRecords } from './records';
import { isComment, knownColumns, withoutRemark } from './syntax';

const WIDTHS_OFFERED = 16;

/** Pieces end with `#`, and a record is a fixed number of them. Line breaks mean nothing. */
export const decodeHashTable: AssetDecoder<'table'> = async (bytes, context) => {
  const { text, encoding, warnings } = readTableText(bytes, context);
  const lines = splitLines(text)
    .filter((line) => !isComment(line))
    .map(withoutRemark);
  const { rows, names, setting, slips } = readRecords(lines, context);
  warnings.push(...slips);
  return { shape: tableOfRows(names, rows), settings: [encoding, setting], warnings };
};

/** `lines` have no comments. */
export function readRecords(
  lines: readonly string[],
  context: AssetContext,
): { rows: string[][]; names: string[]; width: number; setting: Setting; slips: string[] } {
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

  const pieces = lines.join('\n').split('#');
  if (pieces.at(-1)?.trim() === '') pieces.pop();
  const { rows, warnings: slips } = toRecords(pieces, width, width === usual);
  return { rows, names: known?.length === width ? known : [], width, setting, slips };
}

/** The commonest number of pieces up to each lone `#`, where descriptions end with one, or else on each line. */
function guessWidth(lines: readonly string[]): number {
  const describes =
    lines.filter((line) => line.trim() === '#').length * 2 > lines.filter((line) => /^\w+#/.test(line)).length;
  const records = describes ? lines.join('\n').split(/(?<=^[ \t]*#)[ \t]*$/m) : lines;
  return commonest(records.map((record) => record.split('#').length - 1).filter(Boolean)) || 1;
}
