// Ragnarok's text tables end each cell with a #. They have no public specification; docs/formats/assets.md says what is
// read.

import type { AssetCandidate, AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { openingLines, shareOf } from '../../common/probing';
import { asText } from '../../text/plain';
import { isComment, knownColumns, withoutRemark } from './syntax';

/** Most lines end with a `#`, or records are a key and then lines of description. */
function looksHashed(candidate: AssetCandidate): boolean {
  const all = openingLines(candidate);
  if (knownColumns(candidate.path)) return all.some((line) => isComment(line) || line.includes('#'));
  const lines = all.filter((line) => !isComment(line)).map((line) => withoutRemark(line).trim());
  const endsRecord = (line: string): boolean => /^[^#].*#$/.test(line);
  return lines.length >= 2 && (shareOf(lines, endsRecord) >= 0.7 || (/^\w+#/.test(lines[0]) && lines.includes('#')));
}

export const hashTable: AssetFormat = {
  id: 'hash-table',
  label: 'Ragnarok # table',
  extensions: ['txt'],
  probe: (candidate) => (looksHashed(candidate) ? Bid.likely : Bid.none),
  decoders: {
    table: async (bytes, context) => (await import('./decode')).decodeHashTable(bytes, context),
    text: asText,
  },
  editTable: async (...edit) => (await import('./edit')).editHashTable(...edit),
};
