// WTS holds the numbered texts of a Warcraft III map, which its other files name as TRIGSTR_n.
// It has no official specification; docs/formats/maps.md says what is read.

import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { openingText } from '../../common/probing';
import { asText } from '../../text/plain';

export const wts: AssetFormat = {
  id: 'wts',
  label: 'Map strings',
  extensions: ['wts'],
  probe: (candidate) => (/^\s*STRING \d+\s*[\r\n]/.test(openingText(candidate) ?? '') ? Bid.certain : Bid.none),
  decoders: { table: async (bytes, context) => (await import('./table')).decodeWts(bytes, context), text: asText },
  editTable: async (...edit) => (await import('./table')).editWts(...edit),
};
