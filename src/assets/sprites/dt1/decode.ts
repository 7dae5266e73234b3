import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import type { AssetDecoder } from '../../../model/asset';
import { diablo2Palette } from '../indexed/diablo-2';
import { copyIndexes, type ImageBounds, type IndexedImage, imageMaker, unionOf } from '../indexed/images';
import { pictureOf } from '../indexed/shapes';

const HEADER = new Layout('the DT1 header', {
  major: 'u32',
  minor: 'u32',
  unused: 260,
  tileCount: 'u32',
  tilesOffset: 'u32',
});
const TILE = new Layout('the header of a tile', {
  placement: 72,
  blocksOffset: 'u32',
  length: 'u32',
  blockCount: 'u32',
  unused: 12,
});
const BLOCK = new Layout('the header of a block', {
  left: 'i16',
  top: 'i16',
  grid: 4,
  coding: 'u16',
  length: 'u32',
  unused: 2,
  offset: 'u32',
});
const BLOCK_WIDTH = 32;
const DIAMOND = 1;
/** The height of a block in each coding. All but the diamond are runs. */
const BLOCK_HEIGHTS: Record<number, number | undefined> = { [DIAMOND]: 15, 4097: 32, 8197: 15 };

interface Block extends ImageBounds {
  coding: number;
  data: Bytes;
}

export const dt1Picture: AssetDecoder<'picture'> = async (bytes, context) =>
  pictureOf([readTiles(bytes)], await diablo2Palette(context), context);

export function* readTiles(bytes: Bytes): Generator<IndexedImage> {
  const { major, minor, tileCount, tilesOffset } = HEADER.read(bytes);
  if (major !== 7 || minor !== 6) throw unsupported(`this DT1 states version ${major}.${minor}, and only 7.6 is read`);
  new Cursor(bytes, 'the file', tilesOffset).expectRoomFor(tileCount, TILE.size, 'tiles');
  const newImage = imageMaker(bytes.length);
  // Tiles may not share their blocks, or a small file could take very long.
  let unclaimed = bytes.length;
  for (let tile = 0; tile < tileCount; tile++) {
    const { blocksOffset, blockCount } = TILE.read(bytes, tilesOffset + tile * TILE.size);
    const blocks: Block[] = [];
    for (let index = 0; index < blockCount; index++) {
      const block = readBlock(bytes, blocksOffset, index);
      unclaimed -= BLOCK.size + block.data.length;
      if (unclaimed < 0) throw damaged(`the blocks of the tiles take more than the file's ${bytes.length} bytes`);
      blocks.push(block);
    }
    // The size in a tile's header is not that of its pixels.
    const image = newImage(unionOf(blocks));
    for (const block of blocks) drawBlock(block, image);
    yield image;
  }
}

function readBlock(bytes: Bytes, blocksOffset: number, index: number): Block {
  const { left, top, coding, length, offset } = BLOCK.read(bytes, blocksOffset + index * BLOCK.size);
  const height = BLOCK_HEIGHTS[coding];
  if (!height) throw damaged(`a block has the unknown coding ${coding}`);
  return {
    left,
    top,
    width: BLOCK_WIDTH,
    height,
    coding,
    data: new Cursor(bytes, 'a block', blocksOffset + offset).bytes(length),
  };
}

function drawBlock({ left, top, height, coding, data }: Block, image: IndexedImage): void {
  const cursor = new Cursor(data, 'a block');
  const draw = (row: number, column: number, count: number): void => {
    if (row >= height || column + count > BLOCK_WIDTH) throw damaged('a block has pixels outside its bounds');
    copyIndexes(
      data,
      cursor.skip(count),
      image.pixels,
      (top - image.top + row) * image.width + left - image.left + column,
      count,
    );
  };
  if (coding === DIAMOND) {
    for (let row = 0; row < height; row++) draw(row, 2 * Math.abs(row - 7), BLOCK_WIDTH - 4 * Math.abs(row - 7));
    return;
  }
  for (let row = 0, column = 0; cursor.remaining > 0;) {
    const [skipped, count] = [cursor.u8(), cursor.u8()];
    if (count > 0) draw(row, column + skipped, count);
    column += skipped + count;
    if (skipped + count === 0) [row, column] = [row + 1, 0];
  }
}
