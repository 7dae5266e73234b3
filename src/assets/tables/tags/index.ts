// A tag file holds the texts of Grim Dawn or Titan Quest, one tag=text on each line. It has no public specification;
// docs/formats/assets.md says what is read.

import type { AssetCandidate, AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { openingLines, openingText, shareOf } from '../../common/probing';
import { asText } from '../../text/plain';
import { syntaxOf } from '../../text/plain/languages';
import { isTagComment } from './parse';

/** Most lines are `name=text`, in a file that is no program and has no sections. */
function looksLikeTags(candidate: AssetCandidate): boolean {
  const lines = openingLines(candidate).filter((line) => !isTagComment(line));
  const tagged = shareOf(lines, (line) => /^\s*[\w./-]+\s*=/.test(line));
  return (
    tagged >= 0.7 &&
    !lines.some((line) => /^\s*[[{]/.test(line)) &&
    !syntaxOf(candidate.path, openingText(candidate) ?? '')
  );
}

export const tags: AssetFormat = {
  id: 'tags',
  label: 'Tag file',
  extensions: ['txt'],
  probe: (candidate) => (looksLikeTags(candidate) ? Bid.likely : Bid.none),
  decoders: { table: async (bytes, context) => (await import('./decode')).decodeTags(bytes, context), text: asText },
  editTable: async (...edit) => (await import('./edit')).editTags(...edit),
};
