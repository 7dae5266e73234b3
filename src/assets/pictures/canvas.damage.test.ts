import { expect, test } from 'vitest';
import { viewOf } from '../../bytes/arrays';
import { blp1JpegFile, bmpFile, flatJpegFile } from '../../testing/asset-files';
import { firstBitmap } from '../../testing/assets';
import { toGif } from '../../workspace/convert/gif';

function gif(side: number, sizeOffset: (file: Uint8Array) => number) {
  const file = toGif([{ width: 1, height: 1, rgba: Uint8Array.of(1, 2, 3, 255) }], [50]).slice();
  viewOf(file).setUint32(sizeOffset(file), side * 0x10001, true);
  return file;
}

const IMAGE_MARK = 0x2c;
const FILES = {
  'a BLP around a small JPEG': (side: number) => blp1JpegFile(flatJpegFile([1, 2, 3, 4]), 8, side, side),
  'a BMP whose runs end at once': (side: number) => bmpFile(side, side, 8, [0, 1], [1], 1),
  "a GIF's screen": (side: number) => gif(side, () => 6),
  "a GIF's patch": (side: number) => gif(side, (file) => file.indexOf(IMAGE_MARK) + 5),
};

test.each(Object.entries(FILES))('%s may be larger than its data, but not by 256 MB', async (_, fileOf) => {
  await expect(firstBitmap(fileOf(500))).resolves.toHaveProperty('rgba');
  await expect(firstBitmap(fileOf(8000))).rejects.toThrow(/bytes cannot hold the stated 8000 x 8000 pixels/);
});
