import type { AssetCandidate, AssetFormat } from '../../model/asset';
import { Bid } from '../../model/format';
import { commonest, openingLines, openingText, shareOf } from '../common/probing';
import { asText } from '../text';
import { languageOf } from '../text/languages';

/** So many named columns make a table even where the first line is all there is to see. */
const WIDE = 8;

/** Most lines have as many tabs as the header, and these do not merely indent. */
function looksTabulated(candidate: AssetCandidate): boolean {
  const lines = openingLines(candidate);
  const widths = lines.map((line) => line.split('\t').length);
  const width = commonest(widths);
  if (width < 2 || languageOf(candidate.path, openingText(candidate) ?? '')) return false;
  const header = widths.findIndex((found) => found > 1);
  const rows = widths.slice(header);
  if (lines[header].split('\t').filter(Boolean).length >= WIDE && rows.every((found) => found <= widths[header]))
    return true;
  return (
    header <= 3 &&
    rows.length >= 2 &&
    shareOf(rows, (found) => found === width) >= 0.8 &&
    shareOf(lines, (line) => line.startsWith('\t')) < 0.5
  );
}

export const tabTable: AssetFormat = {
  id: 'tab-table',
  label: 'Tab-separated table',
  extensions: ['txt', 'tsv'],
  probe: (candidate) => (looksTabulated(candidate) ? Bid.likely : Bid.none),
  decoders: {
    table: async (bytes, context) => (await import('./decode')).decodeTabTable(bytes, context),
    text: asText,
  },
};
