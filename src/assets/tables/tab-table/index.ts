// A text table has a row on each line: Diablo II's tab-separated .txt, TSV and CSV. CSV is specified at
// https://www.rfc-editor.org/rfc/rfc4180

import type { AssetCandidate, AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { commonest, openingLines, openingText, shareOf } from '../../common/probing';
import { asText } from '../../text/plain';
import { syntaxOf } from '../../text/plain/languages';
import { isSpreadsheetName, SPREADSHEET_EXTENSIONS } from './names';
import { filledCount, startOfTable } from './title';

/** Diablo II's tables, some of which have one column and so no tab to be known by. */
const DIABLO_TABLE = /(?:^|\/)(?:global\/excel\/[^/]+|monplace|unique(?:appellation|prefix|suffix))\.txt$/i;
/** So many named columns make a table even where the first line is all there is to see. */
const WIDE = 8;

/** Most lines have the same number of tabs, and these part values and do not merely indent. */
function looksTabulated(candidate: AssetCandidate): boolean {
  const lines = openingLines(candidate).map((line) => line.split('\t'));
  if (lines.length > 0 && (isSpreadsheetName(candidate.path) || DIABLO_TABLE.test(candidate.path))) return true;
  const start = startOfTable(lines);
  if (start < 0 || syntaxOf(candidate.path, openingText(candidate) ?? '')) return false;
  const rows = lines.slice(start);
  if (filledCount(rows[0]) >= WIDE && rows.every((cells) => cells.length <= rows[0].length)) return true;
  const width = commonest(rows.map((cells) => cells.length));
  const regular = shareOf(rows, (cells) => cells.length === width) >= 0.8;
  return rows.length >= 2 && regular && shareOf(rows, (cells) => filledCount(cells) > 1) > 0.5;
}

export const tabTable: AssetFormat = {
  id: 'tab-table',
  label: 'Text table',
  extensions: ['txt', ...SPREADSHEET_EXTENSIONS],
  probe: (candidate) => (looksTabulated(candidate) ? Bid.likely : Bid.none),
  decoders: {
    table: async (bytes, context) => (await import('./decode')).decodeTabTable(bytes, context),
    text: asText,
  },
  editTable: async (...edit) => (await import('./edit')).editTabTable(...edit),
};
