import { damaged } from '../../../bytes/errors';
import type { AssetDecoder } from '../../../model/asset';
import { chooseSprPalette } from './palettes';
import { readSprite } from './read';

export const decodeSpr: AssetDecoder<'picture'> = async (bytes, context) => {
  const sprite = readSprite(bytes);
  const { count, indexedCount } = sprite;
  if (count === 0) throw damaged('the sprite holds no images');
  const { palette, settings } = await chooseSprPalette(sprite, context);
  const frames = Array.from({ length: context.thumbnailSize ? 1 : count }, (_, index) => [
    sprite.image(index, palette),
  ]);
  const kinds = [indexedCount > 0 && 'palette', count > indexedCount && '32-bit'];
  return { shape: { frames, storage: kinds.filter(Boolean).join(' and '), hasReplaceableFrames: true }, settings };
};
