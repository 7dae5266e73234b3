import { type ComponentProps, type ReactElement, useLayoutEffect, useRef } from 'react';
import type { Bitmap } from '../../model/shapes/picture';

/** A canvas of the bitmap's own size, which styles then scale. */
export function BitmapCanvas({ bitmap, ...attributes }: { bitmap: Bitmap } & ComponentProps<'canvas'>): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const { width, height, rgba } = bitmap;
    const image = new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), width, height);
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [bitmap]);
  return <canvas ref={canvas} width={bitmap.width} height={bitmap.height} {...attributes} />;
}
