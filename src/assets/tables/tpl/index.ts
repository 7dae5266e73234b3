// A .tpl is a template of Grim Dawn or Titan Quest: it lists the fields of one kind of record, with their types. It has
// no public specification; docs/formats/assets.md says what is read.

import type { AssetCandidate, AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { extensionOf } from '../../../model/paths';
import { openingText } from '../../common/probing';
import { asText } from '../../text/plain';

function looksLikeTemplate(candidate: AssetCandidate): boolean {
  const text = openingText(candidate) ?? '';
  return (
    /^\s*Group\s*\{\s*name\s*=/.test(text) && (extensionOf(candidate.path) === 'tpl' || /\bVariable\s*\{/.test(text))
  );
}

export const tpl: AssetFormat = {
  id: 'tpl',
  label: 'Record template',
  extensions: ['tpl'],
  probe: (candidate) => (looksLikeTemplate(candidate) ? Bid.certain : Bid.none),
  decoders: { text: asText, table: async (bytes, context) => (await import('./decode')).decodeTpl(bytes, context) },
  references: async (bytes, context) => (await import('./decode')).includedTemplates(bytes, context),
};
