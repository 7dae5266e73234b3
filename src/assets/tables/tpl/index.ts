// A .tpl is a template of Grim Dawn or Titan Quest: it lists the fields of one kind of record, with their types. It has
// no public specification; docs/formats/assets.md says what is read.

import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { openingText } from '../../common/probing';
import { asText } from '../../text/plain';

export const tpl: AssetFormat = {
  id: 'tpl',
  label: 'Record template',
  extensions: ['tpl'],
  probe: (candidate) => (/^\s*Group\s*\{\s*name\s*=/.test(openingText(candidate) ?? '') ? Bid.certain : Bid.none),
  decoders: { text: asText, table: async (bytes, context) => (await import('./decode')).decodeTpl(bytes, context) },
  references: async (bytes, context) => (await import('./decode')).includedTemplates(bytes, context),
};
