import type { Bytes } from '../../../bytes/arrays';
import { concerning, invalid, RummageError } from '../../../bytes/errors';
import type { AssetContext, AssetDecoder, Reference } from '../../../model/asset';
import { baseName } from '../../../model/paths';
import { PixelBudget } from '../../common/bitmaps';
import { readDc6 } from '../dc6/read';
import { readDcc } from '../dcc/read';
import { diablo2DirectionName, diablo2Palette, storedDirection } from '../indexed/diablo-2';
import { type IndexedImage, imageMaker } from '../indexed/images';
import { animationOf, type Drawing } from '../indexed/shapes';
import { spritesOf } from './outfits';
import { readCof } from './read';

const EVENTS = [undefined, 'attack', 'missile', 'sound', 'skill'];
/** The game has several ways to blend a translucent layer. All are shown at half strength. */
const TRANSLUCENT_ALPHA = 128;

async function readSprite(
  reference: Reference,
  budget: PixelBudget,
  context: AssetContext,
): Promise<IndexedImage[][] | undefined> {
  const bytes = await context.read(reference);
  const read = bytes?.[0] === 6 ? readDc6 : readDcc;
  return bytes && read(bytes, imageMaker(bytes.length, budget)).map((frames) => [...frames]);
}

export const cofAnimation: AssetDecoder<'animation'> = async (bytes, context) => {
  const { layers, frameCount, directionCount, frameDuration, events, order } = readCof(bytes);
  const sprites = await spritesOf(layers, context);
  if (!sprites) {
    const reason = 'a COF finds its sprites by its own name, such as AMWLHTH.cof, and this file has no such name';
    if (context.refusesLoss) throw invalid(reason);
    return { shape: { images: [], actions: [] }, warnings: [reason] };
  }

  const budget = new PixelBudget();
  const parts = new Map<number, { directions: IndexedImage[][]; alpha?: number }>();
  const missing: string[] = [];
  const faults: RummageError[] = [];
  for (const { layer, reference } of sprites) {
    if (!reference) continue;
    try {
      const directions = await readSprite(reference, budget, context);
      if (directions) parts.set(layer.part, { directions, alpha: layer.isTranslucent ? TRANSLUCENT_ALPHA : undefined });
      else missing.push(baseName(reference.path));
    } catch (error) {
      if (!(error instanceof RummageError) || error.kind === 'cancelled') throw error;
      faults.push(concerning(baseName(reference.path), error));
    }
  }
  if (parts.size === 0 && faults.length > 0) throw faults[0];
  if (parts.size === 0 && missing.length > 0)
    throw invalid(`its images are in ${missing.join(', ')}, which are not open. Open them together`);

  function drawingsOf(direction: number, frame: number): Drawing[] {
    const start = (direction * frameCount + frame) * layers.length;
    return [...order.subarray(start, start + layers.length)].flatMap((part) => {
      const { directions = [], alpha } = parts.get(part) ?? {};
      // A layer may have fewer directions than the whole.
      const own = Math.floor((direction * directions.length) / directionCount);
      const image = directions[storedDirection(own, directions.length)]?.[frame];
      return image ? [{ image, alpha }] : [];
    });
  }
  const clips = Array.from({ length: directionCount }, (_, direction) => ({
    direction: diablo2DirectionName(direction, directionCount),
    frames: Array.from({ length: frameCount }, (_, frame) => drawingsOf(direction, frame)),
  }));

  const colouring = await diablo2Palette(context);
  colouring.settings.push(...sprites.flatMap(({ setting }) => setting ?? []));
  if (missing.length > 0)
    colouring.warnings.push(`these layers are left out, because they are not open: ${missing.join(', ')}`);
  colouring.warnings.push(...faults.map(({ message }) => `a layer is left out: ${message}`));
  const decoded = animationOf(clips, frameDuration, colouring);
  for (const { frames } of decoded.shape.actions[0].clips)
    frames.forEach((frame, index) => (frame.event = EVENTS[events[index]]));
  return decoded;
};

/** One row for each layer. This needs no sprite. */
export const cofTable: AssetDecoder<'table'> = async (bytes, context) => {
  const { layers } = readCof(bytes);
  const sprites = await spritesOf(layers, context);
  const cells = {
    part: layers.map(({ code }) => code),
    name: layers.map(({ label }) => label),
    weapon: layers.map(({ weapon }) => weapon),
    shadow: layers.map(({ castsShadow }) => (castsShadow ? 'yes' : 'no')),
    translucent: layers.map(({ isTranslucent }) => (isTranslucent ? 'yes' : 'no')),
    sprite: layers.map((_, index) => sprites?.[index].reference?.path ?? null),
  };
  return {
    shape: {
      rowCount: layers.length,
      columns: Object.entries(cells).map(([name, cells]) => ({ name, type: 'text', cells })),
    },
  };
};

export const cofReferences = async (bytes: Bytes, context: AssetContext): Promise<Reference[]> =>
  (await spritesOf(readCof(bytes).layers, context))?.flatMap(({ reference }) => reference ?? []) ?? [];
