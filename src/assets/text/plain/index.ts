// Plain text is any file that reads as text and is nothing more specific. docs/formats/assets.md says how its encoding
// is chosen.

import type { AssetDecoder, AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { openingText } from '../../common/probing';

/** Also the second view of every format that is text underneath. */
export const asText: AssetDecoder<'text'> = async (bytes, context) =>
  (await import('./decode')).decodePlainText(bytes, context);

export const textFile: AssetFormat = {
  id: 'text',
  label: 'Text',
  extensions: ['txt', 'lua', 'lub', 'j', 'xml', 'json', 'ini'],
  probe: (candidate) => (openingText(candidate) === undefined ? Bid.none : Bid.weak),
  decoders: { text: asText },
};
