// A .dbr is one record of Grim Dawn or Titan Quest as text, one key,value, on each line. It has no public
// specification; docs/formats/assets.md says what is read.

import { hasSignature } from '../../../bytes/arrays';
import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { extensionOf } from '../../../model/paths';
import { asText } from '../../text/plain';

export const dbr: AssetFormat = {
  id: 'dbr',
  label: 'Database record',
  extensions: ['dbr'],
  probe: ({ head, path }) =>
    hasSignature(head, 'templateName,') || extensionOf(path) === 'dbr' ? Bid.certain : Bid.none,
  decoders: { record: async (bytes, context) => (await import('./parse')).decodeDbr(bytes, context), text: asText },
  references: async (bytes, context) => (await import('./references')).referencesOfDbr(bytes, context),
};
