/**
 * Whether a pixel, as one word of `pixelsOf`, has the colour that Ragnarok Online leaves out. Artists' tools often
 * shift it a little, to FC04FC say.
 */
export const isMagenta = (pixel: number): boolean =>
  (pixel & 0xff) > 250 && ((pixel >> 8) & 0xff) < 5 && ((pixel >> 16) & 0xff) > 250;
