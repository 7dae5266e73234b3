import type { Bitmap } from './picture';

export interface Animation {
  images: Bitmap[];
}
