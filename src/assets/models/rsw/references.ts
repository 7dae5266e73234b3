import type { Bytes } from '../../../bytes/arrays';
import { RummageError } from '../../../bytes/errors';
import { decodeText } from '../../../codecs/text';
import type { AssetContext, Reference } from '../../../model/asset';
import { baseName, foldPath } from '../../../model/paths';
import { namesCodePage } from '../common/ragnarok-cursor';
import { referencesTo, referenceTo } from '../common/ragnarok-scene';
import { readGnd } from '../gnd/read';
import { floodedCells, referencesOfWater } from '../gnd/water';
import { mapNameOf, worldPartsOf } from './parts';
import { type RswMap, readRsw } from './read';

/** A string that names a picture: between zeros in compiled Lua, and between quotes or brackets in source. */
const PICTURE_IN_LUA = /(?<=[\0"'[])[^\0"'[\n]{1,255}\.(?:bmp|tga)(?=[\0"'\]])/gi;

export async function referencesOfMap(bytes: Bytes, context: AssetContext): Promise<Reference[]> {
  const map = readRsw(bytes, context);
  const name = mapNameOf(context);
  const { ground, cells } = worldPartsOf(map, context);
  const filesOf = (kind: 'model' | 'sound'): Reference[] =>
    referencesTo(
      kind,
      map.objects.flatMap((object) => (object.kind === kind ? object.file : [])),
    );
  // Many official maps have no minimap, and only some have particles.
  const minimap = { ...referenceTo('minimap', `유저인터페이스/map/${name}.bmp`), optional: true };
  const emitters = { ...referenceTo('script', `effecttool/${name}.lub`), optional: true };
  return [
    ground,
    cells,
    minimap,
    ...(await aliasTableFor([ground, cells, minimap], context)),
    ...filesOf('model'),
    ...filesOf('sound'),
    ...(await unlessUnreadable(() => waterPictures(map, ground, context), context)),
    emitters,
    ...(await unlessUnreadable(() => emitterTextures(emitters, context), context)),
  ];
}

/** The map's other needs stay known, and the damaged file reports its own fault. */
async function unlessUnreadable(read: () => Promise<Reference[]>, { signal }: AssetContext): Promise<Reference[]> {
  try {
    return await read();
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof RummageError) return [];
    throw error;
  }
}

/** A map that gets one of its files under another name works only together with the table of aliases. */
async function aliasTableFor(parts: readonly Reference[], context: AssetContext): Promise<Reference[]> {
  const nameOf = (path: string): string => baseName(foldPath(path));
  for (const part of parts) {
    const found = await context.resolve({ ...part, fallbacks: [] });
    if (found && nameOf(found) !== nameOf(part.path))
      return [{ ...referenceTo('aliases', 'resnametable.txt'), optional: true }];
  }
  return [];
}

/** A ground that has water of its own names the pictures itself. */
async function waterPictures({ water }: RswMap, reference: Reference, context: AssetContext): Promise<Reference[]> {
  const bytes = await context.read(reference);
  const ground = bytes && readGnd(bytes, context);
  return ground && !ground.water
    ? referencesOfWater(floodedCells(ground, { columns: 1, rows: 1, zones: [water] }))
    : [];
}

async function emitterTextures(script: Reference, context: AssetContext): Promise<Reference[]> {
  const bytes = await context.read(script);
  const names = (bytes && decodeText(bytes, namesCodePage(context)).match(PICTURE_IN_LUA)) ?? [];
  return referencesTo(
    'texture',
    names.map((name) => name.replace(/\\+/g, '/')),
  );
}
