import { concerning, invalid } from '../../../bytes/errors';
import type { AssetContext, AssetDecoder } from '../../../model/asset';
import { baseName } from '../../../model/paths';
import type { Clip, SpriteAction, SpriteLayer } from '../../../model/shapes/animation';
import type { Bitmap } from '../../../model/shapes/picture';
import { COMPASS } from '../../common/compass';
import { chooseSprPalette } from '../spr/palettes';
import { readSprite, type Sprite } from '../spr/read';
import { readAct, type StoredLayer } from './read';
import { spriteOf } from './references';
import { asWorn } from './wearing';

const MONSTER_ACTIONS = ['Idle', 'Walk', 'Attack', 'Hurt', 'Die'];
const PLAYER_ACTIONS = 'Idle,Walk,Sit,Pick up,Ready,Attack,Hurt,Freeze,Die,Freeze 2,Attack 2,Attack 3,Cast'.split(',');

export const decodeAct: AssetDecoder<'animation'> = async (bytes, context) => {
  const stored = readAct(bytes);
  const sprite = await findSprite(context);
  const { palette, settings } = await chooseSprPalette(sprite, context);

  // Only the images in use are decoded, each once.
  const images: Bitmap[] = [];
  const places = new Map<number, number>();
  const missing = new Set<number>();
  const resolve = ({ trueColour, ...layer }: StoredLayer): SpriteLayer[] => {
    if (layer.image < 0) return [];
    const index = layer.image + (trueColour ? sprite.indexedCount : 0);
    if (index >= (trueColour ? sprite.count : sprite.indexedCount)) {
      missing.add(index);
      return [];
    }
    layer.image = places.get(index) ?? images.push(sprite.image(index, palette)) - 1;
    places.set(index, layer.image);
    return [layer];
  };
  const clips = stored.map(({ frames, frameDuration }) => ({
    frameDuration,
    frames: frames.map(({ layers, ...frame }) => ({ ...frame, layers: layers.flatMap(resolve) })),
  }));
  const warnings = missing.size > 0 ? [`the sprite lacks ${missing.size} of the images that the animation uses`] : [];
  const decoded = { shape: { images, actions: toActions(clips) }, settings, warnings };
  return clips.length === PLAYER_ACTIONS.length * COMPASS.length ? asWorn(decoded, context) : decoded;
};

/** Characters have eight directions of each action; items and cursors have none. */
function toActions(clips: Omit<Clip, 'direction'>[]): SpriteAction[] {
  const directions = clips.length % COMPASS.length === 0 ? COMPASS : [''];
  const count = clips.length / directions.length;
  let names: string[] = [];
  if (directions === COMPASS && count >= MONSTER_ACTIONS.length) {
    names = count === PLAYER_ACTIONS.length ? PLAYER_ACTIONS : MONSTER_ACTIONS;
  }
  return Array.from({ length: count }, (_, action) => ({
    name: names[action] ?? `Action ${action}`,
    clips: directions.map((direction, index) => ({ direction, ...clips[action * directions.length + index] })),
  }));
}

async function findSprite(context: AssetContext): Promise<Sprite> {
  const reference = spriteOf(context.path);
  const path = await context.resolve(reference);
  const name = baseName(path ?? reference.path);
  try {
    const bytes = path && (await context.read(path));
    if (bytes) return readSprite(bytes);
  } catch (error) {
    throw concerning(name, error);
  }
  throw invalid(`its images are in ${name}, which is not beside it. Open the two together`);
}
