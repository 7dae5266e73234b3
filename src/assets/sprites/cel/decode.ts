import type { Bytes } from '../../../bytes/arrays';
import { invalid } from '../../../bytes/errors';
import type { AssetContext, Decoded, Setting } from '../../../model/asset';
import { compareNaturally } from '../../../model/natural-order';
import { baseName, folderOf, withoutExtension } from '../../../model/paths';
import type { Animation } from '../../../model/shapes/animation';
import type { Picture } from '../../../model/shapes/picture';
import { COMPASS } from '../../common/compass';
import { asGlob } from '../../common/siblings';
import { type Directions, type IndexedImage, imageMaker } from '../indexed/images';
import { type Colouring, choosePalette } from '../indexed/palette';
import { animationOf, clipOf, pictureOf } from '../indexed/shapes';
import type { Coding } from './layout';
import { drawLevelTile, isLevelTiles } from './level-tiles';
import { drawFrame, measureFrame, readLists, startsWithHeader } from './read';
import { divisorsOf, widthFinder } from './widths';

/** The game shows 20 frames a second. */
const FRAME_DURATION = 50;
const RAMPS = `128-135 66f 004, 136-143 f66 400, 144-151 ff6 440, 152-159 fa6 400, 160-175 ebb 200, 176-191 bbe 001,
  192-207 fd9 100, 208-223 fc8 300, 224-239 f88 200, 240-254 eee 111`;
const AUTOMATIC = '';

function* mapLazily<Item>(items: readonly Item[], draw: (item: Item) => IndexedImage): Generator<IndexedImage> {
  for (const item of items) yield draw(item);
}

export function readCel(
  bytes: Bytes,
  coding: Coding,
  context: AssetContext,
): { lists: Directions; settings: Setting[] } {
  const stored = readLists(bytes);
  const newImage = imageMaker(bytes.length);
  if (coding === 'cel' && isLevelTiles(context.path, stored.flat())) {
    return { lists: stored.map((tiles) => mapLazily(tiles, (tile) => drawLevelTile(tile, newImage))), settings: [] };
  }
  // One frame of a CEL can start like a header by chance.
  const hasHeaders = coding === 'cl2' || stored.flat().every(startsWithHeader);
  const lists = stored.map((frames) => frames.map((frame) => measureFrame(frame, hasHeaders, coding)));

  const value = context.settings.width ?? AUTOMATIC;
  if (!/^([1-9]\d{0,3})?$/.test(value)) throw invalid(`"${value}" is no width. Use a whole number from 1 to 9999`);
  const widthOf = value === AUTOMATIC ? widthFinder(lists.flat(), coding) : (): number => Number(value);
  const widths = new Set([
    AUTOMATIC,
    ...divisorsOf(lists.flat().map(({ pixelCount }) => pixelCount)).map(String),
    value,
  ]);
  const choices = [...widths].map((width) => ({ value: width, label: width || 'Automatic' }));
  return {
    lists: lists.map((frames) => mapLazily(frames, (frame) => drawFrame(frame, widthOf(frame), coding, newImage))),
    settings: [{ id: 'width', label: 'Width', value, choices }],
  };
}

/** A cut scene has a palette of its own name, and a level has several in its folder. All else uses indexes that they share. */
async function diabloPalette(settings: Setting[], context: AssetContext): Promise<Colouring> {
  const { path } = context;
  const level = /levels\/[^/]+\/$/i.exec(folderOf(path))?.[0];
  const ofLevel = level ? await context.findSiblings(`*${asGlob(level)}*.pal`, 100) : [];
  const paths = [
    `${withoutExtension(baseName(path))}.pal`,
    ...ofLevel.toSorted(compareNaturally),
    'levels/towndata/town.pal',
  ];
  const colouring = await choosePalette({ paths, archive: 'DIABDAT.MPQ', glob: '*.pal', ramps: RAMPS }, context);
  return { ...colouring, settings: [...colouring.settings, ...settings] };
}

export async function celPicture(bytes: Bytes, coding: Coding, context: AssetContext): Promise<Decoded<Picture>> {
  const { lists, settings } = readCel(bytes, coding, context);
  return pictureOf(lists, await diabloPalette(settings, context), context);
}

export async function celAnimation(bytes: Bytes, coding: Coding, context: AssetContext): Promise<Decoded<Animation>> {
  const { lists, settings } = readCel(bytes, coding, context);
  const nameOf = (list: number): string =>
    lists.length === COMPASS.length ? COMPASS[list] : lists.length > 1 ? `Group ${list}` : '';
  const clips = lists.map((frames, list) => clipOf(nameOf(list), frames));
  return animationOf(clips, FRAME_DURATION, await diabloPalette(settings, context));
}
