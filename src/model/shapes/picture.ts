import type { Bytes } from '../../bytes/arrays';

export interface Size {
  width: number;
  height: number;
}

/** R, G, B, A bytes, top row first, not premultiplied. */
export interface Bitmap extends Size {
  rgba: Bytes;
}

export type Colour = readonly [red: number, green: number, blue: number, alpha: number];

/** What each pixel of a picture stands for, such as a map cell's height. */
export interface Readout {
  label: string;
  values: ArrayLike<number>;
  /** For values that are codes. */
  names?: readonly string[];
}

export interface Picture {
  /** Each frame's mip levels, the largest first. Frames may differ in size. */
  frames: Bitmap[][];
  /** How long each frame lasts, in milliseconds. Absent where the frames are a collection and no film. */
  durations?: number[];
  /** How the file holds its pixels, for people: "DXT5". */
  storage: string;
  /** Set where the file stores alpha, even if every pixel is opaque. */
  hasAlphaChannel?: boolean;
  /** Set where another picture can take the place of one frame. */
  hasReplaceableFrames?: boolean;
  readouts?: Readout[];
  legend?: { label: string; colour: Colour }[];
}
