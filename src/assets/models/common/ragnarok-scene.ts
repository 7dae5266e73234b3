// What the scenes of Ragnarok's models, grounds and maps have in common.

import type { AssetContext, Reference } from '../../../model/asset';
import { baseName, extensionOf, withoutExtension } from '../../../model/paths';
import type { Bitmap } from '../../../model/shapes/picture';
import type { Material, Scene, Texture } from '../../../model/shapes/scene';
import { formatCount } from '../../../model/wording';
import { newBitmap, packPixel, pixelsOf } from '../../common/bitmaps';
import { isMagenta } from '../../common/magenta';
import { SceneBuilder } from './builder';
import { RAGNAROK } from './ragnarok-cursor';
import { nameSome, TextureLoader } from './textures';
import type { Warnings } from './warnings';

/** A character walks on cells of 5 units, which are taken to be a metre wide. */
export const METRES_PER_UNIT = 0.2;
const OPAQUE = 255;

/** In the game y points down and z north. Half a turn about x puts that upright, without mirroring. */
export const newScene = (path: string): SceneBuilder =>
  new SceneBuilder({
    name: withoutExtension(baseName(path)),
    rotation: [1, 0, 0, 0],
    scale: [METRES_PER_UNIT, METRES_PER_UNIT, METRES_PER_UNIT],
  });

/** The game's rules know the folder of each role. */
export const referenceTo = (role: string, path: string): Reference => ({ path, role, game: RAGNAROK });

export const referencesTo = (role: string, paths: Iterable<string>): Reference[] =>
  [...new Set(paths)].filter(Boolean).map((path) => referenceTo(role, path));

/** For showing, a file that was dropped beside the one that names it will do, though the game would not find it there. */
export const orBeside = (reference: Reference): Reference => ({
  ...reference,
  fallbacks: [...(reference.fallbacks ?? []), baseName(reference.path.replaceAll('\\', '/'))],
});

/** The members of a material that its texture decides. */
export type Texturing = Pick<Material, 'texture' | 'alphaCutoff' | 'blend' | 'missingTexture'>;

/** Adds the textures of these names to a scene, in their order. Each fails alone. */
export async function addTextures(
  builder: SceneBuilder,
  names: readonly string[],
  wrap: Texture['wrap'],
  context: AssetContext,
  warnings: Warnings,
): Promise<Texturing[]> {
  const textures = new TextureLoader(context, warnings);
  const bitmaps = await Promise.all(
    names.map(async (name) => name && textures.load(orBeside(referenceTo('texture', name)))),
  );
  context.signal.throwIfAborted();
  return bitmaps.map((own, index): Texturing => {
    const path = names[index].replaceAll('\\', '/');
    if (!own) return textures.missing.has(names[index]) ? { missingTexture: path } : {};
    const { bitmap, ...look } = prepared.get(own) ?? prepare(own, extensionOf(path) === 'bmp');
    prepared.set(own, { bitmap, ...look });
    return { ...look, texture: builder.addTexture({ name: baseName(path), bitmap, wrap }) };
  });
}

type Prepared = Pick<Material, 'alphaCutoff' | 'blend'> & { bitmap: Bitmap };

/** The models of a map share their textures, and the map stores each once only if they stay the same object. */
const prepared = new WeakMap<Bitmap, Prepared>();

/** Holes get the colour of the pixels beside them, since filtering would otherwise give their edges a dark or pink fringe. */
function prepare(own: Bitmap, isKeyed: boolean): Prepared {
  const pixels = pixelsOf(own);
  const isHole = (pixel: number): boolean => pixel >>> 24 === 0 || (isKeyed && isMagenta(pixel));
  const sums = [0, 0, 0];
  let [shown, isTranslucent] = [0, false];
  for (const pixel of pixels) {
    if (isHole(pixel)) continue;
    shown++;
    isTranslucent ||= pixel >>> 24 !== OPAQUE;
    for (let channel = 0; channel < 3; channel++) sums[channel] += (pixel >> (channel * 8)) & 0xff;
  }
  if (isTranslucent) return { bitmap: own, blend: 'alpha' };
  if (shown === pixels.length) return { bitmap: own };
  const mean = packPixel(sums[0] / shown, sums[1] / shown, sums[2] / shown);
  const steps = [-1, 1, -own.width, own.width];
  const bitmap = newBitmap(own.width, own.height);
  const filled = pixelsOf(bitmap);
  filled.set(pixels);
  for (let at = 0; at < pixels.length; at++) {
    if (!isHole(pixels[at])) continue;
    const step = steps.find((offset) => !isHole(pixels[at + offset] ?? 0));
    filled[at] = (step ? pixels[at + step] : mean) & 0xffffff;
  }
  return { bitmap, alphaCutoff: 0.5 };
}

/** One warning for all of `paths` and the textures that a scene lacks. A patch opened alone lacks hundreds. */
export function missingWarning({ materials }: Scene, paths: readonly string[] = []): string[] {
  const missing = [...new Set([...paths, ...materials.flatMap(({ missingTexture }) => missingTexture ?? [])])];
  if (missing.length === 0) return [];
  const subject = missing.length === 1 ? 'a file is' : `${formatCount(missing.length)} files are`;
  return [`${subject} missing: ${nameSome(missing)}. A patch needs the game's data.grf beside it`];
}
