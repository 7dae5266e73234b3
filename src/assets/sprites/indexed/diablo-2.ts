// What Diablo II's sprite formats have in common: the choice of palette, the order of directions, and the speed.

import type { AssetContext, Decoded } from '../../../model/asset';
import { foldPath } from '../../../model/paths';
import type { Animation } from '../../../model/shapes/animation';
import { directionName } from '../../common/compass';
import type { Directions } from './images';
import { type Colouring, choosePalette } from './palette';
import { animationOf, clipOf } from './shapes';

/** The game shows at most 25 frames a second. */
export const FRAME_DURATION = 40;

/** The first pattern that matches a sprite's path gives its palette's name. */
const PALETTE_NAMES: [pattern: RegExp, name: string][] = [
  [/\/tiles\/(act[1-4])\//, '$1'],
  [/\/tiles\/expansion\//, 'act5'],
  [/\/ui\/loading\//, 'loading'],
  [/\/ui\/frontend\/(amazon|assassin|barbarian|druid|necromancer|paladin|sorceress|fire\.|charactercreat)/, 'fechar'],
  [/\/ui\/(frontend|charselect|bigmenu|panel|menu|spells)\//, 'sky'],
];
const USUAL_NAME = 'units';

const RAMPS = `1-4 200 331, 5-7 510 553, 8-9 800 841, 10-12 b10 ec6, 13-14 875 a96, 15-28 111 776, 29-32 777 eee,
  33-68 110 732, 69-73 731 743, 74-75 831 726, 76-81 754 a31, 82-97 953 c84, 98-99 f30 b87, 100-103 d84 d87,
  104-107 e93 da7, 108-112 eb4 fb9, 113-129 021 5a3, 130-132 895 2e1, 133-135 7c6 9e8, 136-154 103 68d,
  155-158 93f 9cf, 159-164 589 cef, 165-171 ba8 ffb, 172-179 000 222, 180-210 222 777, 211-224 876 dde`;

const palettePath = (name: string): string => `data/global/palette/${name}/pal.dat`;

export function diablo2Palette(context: AssetContext): Promise<Colouring> {
  const path = `/${foldPath(context.path)}`;
  const [name = USUAL_NAME] = PALETTE_NAMES.flatMap(
    ([pattern, name]) => pattern.exec(path)?.[0].replace(pattern, name) ?? [],
  );
  const archive = name === 'act5' ? 'd2exp.mpq' : 'd2data.mpq';
  const glob = '*{pal.dat,.pal}';
  return choosePalette(
    { paths: [palettePath(name)], substitute: palettePath(USUAL_NAME), archive, glob, ramps: RAMPS },
    context,
  );
}

/**
 * Where a file keeps the direction that is `index` of `count`, clockwise from south. The four diagonals come first, then
 * south, west, north and east. Each doubling beyond that appends the directions between the earlier ones.
 */
export function storedDirection(index: number, count: number): number {
  if (count === 8) return index % 2 ? index >> 1 : 4 + (index >> 1);
  if (count !== 16 && count !== 32) return index;
  return index % 2 ? count / 2 + (index >> 1) : storedDirection(index >> 1, count / 2);
}

/** A file of four directions has only the diagonals. */
export const diablo2DirectionName = (index: number, count: number): string =>
  count === 4 ? directionName(index * 2 + 1, 8) : directionName(index, count);

export async function diablo2Animation(directions: Directions, context: AssetContext): Promise<Decoded<Animation>> {
  const count = directions.length;
  const clips = directions.map((_, index) =>
    clipOf(diablo2DirectionName(index, count), directions[storedDirection(index, count)]),
  );
  return animationOf(clips, FRAME_DURATION, await diablo2Palette(context));
}
