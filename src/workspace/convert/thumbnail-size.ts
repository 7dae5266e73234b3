/** The longer side of a thumbnail, at most. */
export const THUMBNAIL_SIDE = 100;
