import { toFailure } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import type { AssetContext, AssetDecoder } from '../../../model/asset';
import type { Bitmap } from '../../../model/shapes/picture';
import { plural } from '../../../model/wording';
import { newBitmap, packPixel, pixelsOf } from '../../common/bitmaps';
import { drawQuad } from './draw';
import { cornersOf, layerAt, type ShownLayer } from './playback';
import { type Effect, readEffect, textureNamesOf, textureOf } from './read';

/** Every other frame of the game's 60 a second, which is as fast as a GIF plays. */
const FRAME_STEP = 2;
const BACKGROUND = packPixel(16, 16, 20);
/** The target stands at about (320, 320), and what lies further out than this is off any screen. */
const VISIBLE = { from: -480, to: 1120 };
/** An effect is drawn smaller where its frames, or all their layers, would have more pixels. */
const MAX_FRAME_PIXELS = 24_000_000;
const MAX_DRAWN_PIXELS = 60_000_000;
const MAX_QUADS = 500_000;
const NAMED_IN_WARNING = 3;

interface Quad {
  layer: ShownLayer;
  texture: Bitmap;
  corners: [number, number][];
}

export const decodeStr: AssetDecoder<'picture'> = async (bytes, context) => {
  const effect = readEffect(bytes);
  const frameCount = Math.floor(effect.lastFrame / FRAME_STEP) + 1;
  checkLimit('the number of layers in all frames', frameCount * effect.layers.length, MAX_QUADS);
  const { textures, warnings } = await loadTextures(effect, context);
  let frames = Array.from({ length: frameCount }, (_, index) => quadsAt(effect, index * FRAME_STEP, textures));
  if (context.thumbnailSize)
    frames = [frames.reduce((most, quads) => (weightOf(quads) > weightOf(most) ? quads : most))];

  const all = frames.flat();
  const [left, top, width, height] = boxAround(all);
  const drawn = all.reduce((sum, quad) => sum + areaOf(quad), 1);
  const scale = Math.sqrt(Math.min(1, MAX_FRAME_PIXELS / (width * height * frames.length), MAX_DRAWN_PIXELS / drawn));
  const bitmaps: Bitmap[][] = [];
  for (const quads of frames) {
    const screen = newBitmap(Math.ceil(width * scale), Math.ceil(height * scale));
    pixelsOf(screen).fill(BACKGROUND);
    for (const { texture, corners, layer } of quads) {
      drawQuad(
        screen,
        texture,
        corners.map(([x, y]) => [(x - left) * scale, (y - top) * scale]),
        layer,
      );
    }
    context.signal.throwIfAborted();
    context.progress(bitmaps.push([screen]), frames.length);
  }
  const durations = bitmaps.map(() => (1000 * FRAME_STEP) / effect.framesPerSecond);
  const storage = plural(effect.layers.length, 'layer') + (scale < 1 ? `, drawn at ${Math.round(scale * 100)}%` : '');
  return { shape: { frames: bitmaps, durations, storage }, warnings };
};

/** A texture that is missing or damaged costs only its own layers. */
async function loadTextures(
  effect: Effect,
  context: AssetContext,
): Promise<{ textures: Map<string, Bitmap>; warnings: string[] }> {
  const textures = new Map<string, Bitmap>();
  const warnings: string[] = [];
  const missing: string[] = [];
  for (const name of textureNamesOf(effect)) {
    try {
      const picture = await context.load(textureOf(name, context.path), 'picture');
      if (picture) textures.set(name, picture.shape.frames[0][0]);
      else missing.push(name);
    } catch (error) {
      context.signal.throwIfAborted();
      warnings.push(`the texture ${name} is left out: ${toFailure(error).message}`);
    }
  }
  const more = missing.length > NAMED_IN_WARNING ? ` and ${missing.length - NAMED_IN_WARNING} more` : '';
  if (missing.length > 0)
    warnings.push(
      `textures are missing, so their layers do not show: ${missing.slice(0, NAMED_IN_WARNING).join(', ')}${more}`,
    );
  return { textures, warnings };
}

const quadsAt = ({ layers }: Effect, frame: number, textures: ReadonlyMap<string, Bitmap>): Quad[] =>
  layers.flatMap((stored) => {
    const layer = layerAt(stored, frame);
    const texture = layer && textures.get(stored.textures[layer.texture]);
    return layer && texture ? { layer, texture, corners: cornersOf(layer) } : [];
  });

/** Left, top, width and height, in whole pixels. */
function boxAround(quads: readonly Quad[]): number[] {
  const [low, high] = [
    [VISIBLE.to, VISIBLE.to],
    [VISIBLE.from, VISIBLE.from],
  ];
  for (const corner of quads.flatMap(({ corners }) => corners)) {
    for (const axis of [0, 1]) {
      low[axis] = Math.max(VISIBLE.from, Math.min(low[axis], Math.floor(corner[axis])));
      high[axis] = Math.min(VISIBLE.to, Math.max(high[axis], Math.ceil(corner[axis])));
    }
  }
  return [...low, Math.max(1, high[0] - low[0]), Math.max(1, high[1] - low[1])];
}

function areaOf(quad: Quad): number {
  const [, , width, height] = boxAround([quad]);
  return width * height;
}

/** How much of a frame there is to see. */
const weightOf = (quads: readonly Quad[]): number => quads.reduce((sum, { layer }) => sum + layer.colour[3], 0);
