// SLK is Microsoft's SYLK spreadsheet, in which Warcraft III keeps its data. Described at
// https://en.wikipedia.org/wiki/Symbolic_Link_(SYLK)

import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { openingText } from '../../common/probing';
import { asText } from '../../text/plain';

export const slk: AssetFormat = {
  id: 'slk',
  label: 'SLK sheet',
  extensions: ['slk'],
  probe: (candidate) => (/^\s*ID;P/.test(openingText(candidate) ?? '') ? Bid.certain : Bid.none),
  decoders: { table: async (bytes, context) => (await import('./decode')).decodeSlk(bytes, context), text: asText },
  editTable: async (...edit) => (await import('./edit')).editSlk(...edit),
};
