// GRP holds the sprites of StarCraft and Warcraft II. It has no specification; the layout is that of
// https://github.com/poiuyqwert/PyMS

import { viewOf } from '../../../bytes/arrays';
import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';

export const grp: AssetFormat = {
  id: 'grp',
  label: 'GRP sprite',
  extensions: ['grp'],
  // There is no signature. The first frame follows the table, and every frame lies on the canvas and starts in the file.
  probe({ head, size }) {
    if (head.length < 14) return Bid.none;
    const view = viewOf(head);
    const tableEnd = 6 + 8 * view.getUint16(0, true);
    const offsetAt = (at: number): number => view.getUint32(at + 4, true) & 0x7fffffff;
    for (let at = 6; at < tableEnd && at + 8 <= head.length; at += 8) {
      const isOnCanvas = [0, 1].every(
        (axis) => head[at + axis] + head[at + axis + 2] <= view.getUint16(2 + 2 * axis, true),
      );
      if (!isOnCanvas || offsetAt(at) < tableEnd || offsetAt(at) > size) return Bid.none;
    }
    return tableEnd > 6 && offsetAt(6) === tableEnd ? Bid.likely : Bid.none;
  },
  decoders: {
    picture: async (bytes, context) => (await import('./decode')).grpPicture(bytes, context),
    animation: async (bytes, context) => (await import('./decode')).grpAnimation(bytes, context),
  },
};
