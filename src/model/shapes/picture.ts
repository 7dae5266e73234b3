import type { Bytes } from '../../bytes/arrays';

/** R, G, B, A bytes, top row first, not premultiplied. */
export interface Bitmap {
  width: number;
  height: number;
  rgba: Bytes;
}

export interface Picture {
  /** Each frame's mip levels, the largest first. */
  frames: Bitmap[][];
}
