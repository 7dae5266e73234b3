import type { ReactElement } from 'react';
import { toHex } from '../../bytes/arrays';
import type { Bitmap } from '../../model/shapes/picture';
import type { Point } from './ZoomView';

export const Swatch = ({ colour }: { colour: Iterable<number> }): ReactElement => (
  <span className="swatch" style={{ background: `#${toHex(Uint8Array.from(colour))}` }} />
);

export function PixelColour({ bitmap, x, y }: { bitmap: Bitmap } & Point): ReactElement {
  const start = (y * bitmap.width + x) * 4;
  const [red, green, blue, alpha] = bitmap.rgba.subarray(start, start + 4);
  return (
    <>
      <Swatch colour={[red, green, blue]} /> #{toHex(Uint8Array.of(red, green, blue)).toUpperCase()}
      {` · RGBA ${red} ${green} ${blue} ${alpha}`}
    </>
  );
}
