import { decompressFrame, parseGIF } from 'gifuct-js';
import { type Bytes, standalone } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';
import type { AssetDecoder } from '../../../model/asset';
import type { Bitmap, Picture } from '../../../model/shapes/picture';
import { checkCanvas, newBitmap, PixelBudget, pixelsOf, readPalette } from '../../common/bitmaps';
import { byLibrary, expectSignature } from '../../common/checks';

const Disposal = { clear: 2, restore: 3 } as const;
const LARGEST_CODE_SIZE = 11;
/** What browsers make of a delay of under 20 ms. */
const USUAL_DURATION = 100;

export const decodeGif: AssetDecoder<'picture'> = async (bytes, { thumbnailSize }) => {
  expectSignature(bytes, 'a GIF picture', 'GIF8');
  return { shape: await byLibrary('the GIF picture', () => readFrames(bytes, thumbnailSize !== undefined)) };
};

/** The library gives patches; a frame is the screen once its patch is on. */
function readFrames(bytes: Bytes, firstOnly: boolean): Picture {
  const { lsd, gct, frames: blocks } = parseGIF(standalone(bytes).buffer);
  checkCanvas(lsd.width, lsd.height, bytes.length);
  const screen = newBitmap(lsd.width, lsd.height);
  const budget = new PixelBudget();
  const frames: Bitmap[][] = [];
  const durations: number[] = [];
  for (const block of blocks) {
    if (!('image' in block) || (firstOnly && frames.length > 0)) continue;
    const { left, top, width, height } = block.image.descriptor;
    checkCanvas(width, height, bytes.length);
    budget.spend(Math.max(width, screen.width), Math.max(height, screen.height));
    if (!(block.image.data.minCodeSize <= LARGEST_CODE_SIZE)) throw damaged('the GIF picture has no valid code size');
    const { pixels, colorTable, transparentIndex, disposalType, delay } = decompressFrame(block, gct, false);
    if (!colorTable) throw damaged('the GIF picture has no palette');
    const palette = readPalette(Uint8Array.from(colorTable.flatMap((colour) => [...colour])), 'rgb', 3);

    const frame = { ...screen, rgba: screen.rgba.slice() };
    const shown = pixelsOf(frame);
    const before = pixelsOf(screen);
    for (let y = 0; y < Math.min(height, screen.height - top); y++) {
      for (let x = 0, at = (top + y) * screen.width + left; x < Math.min(width, screen.width - left); x++, at++) {
        const index = pixels[y * width + x];
        if (index !== transparentIndex) shown[at] = palette[index];
        if (disposalType !== Disposal.restore) before[at] = disposalType === Disposal.clear ? 0 : shown[at];
      }
    }
    frames.push([frame]);
    durations.push(delay >= 20 ? delay : USUAL_DURATION);
  }
  if (frames.length === 0) throw damaged('the GIF file ends before its picture starts');
  return { frames, durations: frames.length > 1 ? durations : undefined, storage: 'palette' };
}
