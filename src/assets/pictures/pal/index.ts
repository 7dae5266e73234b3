// PAL is a palette of 256 colours: Ragnarok's, Microsoft's RIFF form, or 768 bare bytes. Ragnarok's is described at
// https://ragnarokresearchlab.github.io/file-formats/pal/

import { hasSignature } from '../../../bytes/arrays';
import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';

/** A few of Ragnarok's have bytes after the colours. */
const SIZES = [1024, 1028, 1048];

export const pal: AssetFormat = {
  id: 'pal',
  label: 'PAL palette',
  extensions: ['pal', 'wpe'],
  probe({ head, size, path }) {
    if (hasSignature(head, 'RIFF') && hasSignature(head, 'PAL ', 8)) return Bid.certain;
    if (size === 768 && /pal\.dat$/i.test(path)) return Bid.likely;
    if (!SIZES.includes(size)) return Bid.none;
    const entries = head.subarray(0, SIZES[0]);
    // Small integers have a zero fourth byte too, but they have no third.
    const isColours =
      entries.every((byte, at) => at % 4 < 3 || byte === 0) && entries.some((byte, at) => at % 4 === 2 && byte > 0);
    return isColours ? Bid.weak : Bid.none;
  },
  decoders: { picture: async (bytes, { path }) => (await import('./decode')).decodePal(bytes, path) },
};
