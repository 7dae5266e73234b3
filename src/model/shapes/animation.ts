import type { Bitmap, Colour } from './picture';

/** An image that is centred on the origin, scaled, turned clockwise, moved (y points down) and tinted, in that order. */
export interface SpriteLayer {
  /** An index into `Animation.images`. */
  image: number;
  x: number;
  y: number;
  /** Negative where the image is mirrored. */
  scaleX: number;
  scaleY: number;
  degrees: number;
  tint: Colour;
}

export interface Frame {
  /** Later ones lie on top. */
  layers: SpriteLayer[];
  /** A sound or a signal that the game fires on this frame. */
  event?: string;
  /** The point that is laid on the same point of another animation, to put a head on a body. */
  anchor?: { x: number; y: number };
}

/** One action as seen from one direction. */
export interface Clip {
  direction: string;
  frames: Frame[];
  /** In milliseconds. */
  frameDuration: number;
}

export interface SpriteAction {
  name: string;
  clips: Clip[];
}

export interface Animation {
  images: Bitmap[];
  actions: SpriteAction[];
}
