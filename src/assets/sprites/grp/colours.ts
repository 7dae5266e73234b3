import type { AssetContext } from '../../../model/asset';
import { foldPath } from '../../../model/paths';
import { PALETTE_SIZE, packPixel, pixelsOf } from '../../common/bitmaps';
import { choose } from '../../common/settings';
import {
  approximateColours,
  type Colouring,
  choosePalette,
  findGameFile,
  type PaletteRule,
  rampColours,
} from '../indexed/palette';
import type { GrpUsage } from './usage';

const RAMPS = `8-15 f00 100, 16-33 411 e94, 34-39 353 597, 40-51 002 48b, 52-53 1ab 22f, 54-60 69b cff, 61-63 fe1 fec,
  64-85 100 ced, 86-109 200 a73, 110-111 a75 e00, 112-115 d75 f97, 116-117 fc3 1f1, 118-124 111 33b, 125-128 76b 2df,
  129-137 a84 ff9, 138-154 110 a9a, 155-156 bbe f81, 157-159 154 3b9, 160-161 026 425, 162-163 039 637,
  164-165 849 14c, 166-167 bb3 dd4, 168-177 000 f32, 178-180 e22 ea3, 181-185 010 070, 186-191 292 9c9,
  192-199 124 7ae`;
const BASE_ARCHIVE = 'StarDat.mpq';

/** The indexes that take the place of 8 to 15 for each player. */
const PLAYERS: Record<string, number[]> = {
  red: [111, 23, 23, 98, 94, 171, 170, 168],
  blue: [165, 162, 162, 45, 160, 42, 41, 40],
  teal: [159, 158, 158, 158, 157, 157, 157, 182],
  purple: [164, 164, 164, 163, 161, 161, 161, 90],
};
const FIRST_PLAYER_INDEX = 8;

/** The first pixels of this picture are the colours of the command buttons. */
const ICON_COLOURS = 'unit/cmdbtns/ticon.pcx';
const ICON_COLOUR_COUNT = 16;
const ICON_RAMP = '0-15 ff3 000';

const ORANGE = [255, 128, 0];
const GLOWS = [ORANGE, ORANGE, [64, 255, 32], [48, 112, 255], [48, 112, 255]];
/** At this index a glow has its full colour, and at twice that it is white. */
const FULL_GLOW = 24;

function ruleFor(path: string): PaletteRule {
  const tileset = /\/thingy\/tileset\/([^/]+)\//.exec(path)?.[1] ?? 'badlands';
  const menu = /\/(glue\/pal..)\//.exec(path)?.[1];
  return {
    paths: [menu ? `${menu}/backgnd.pcx` : `tileset/${tileset}.wpe`],
    substitute: 'tileset/badlands.wpe',
    archive: /desert|ice|twilight/.test(tileset) ? 'BrooDat.mpq' : BASE_ARCHIVE,
    glob: '*.{wpe,pal}',
    ramps: RAMPS,
  };
}

/** The game mixes a glow with the background. Without one, it runs from clear through its colour to white. */
const glowColours = (colour: readonly number[]): Int32Array =>
  new Int32Array(PALETTE_SIZE).map((_, index) => {
    const whiteness = Math.max(0, Math.min(1, index / FULL_GLOW - 1));
    const [red, green, blue] = colour.map((channel) => channel + (255 - channel) * whiteness);
    return packPixel(red, green, blue, 255 * Math.min(1, index / FULL_GLOW));
  });

export async function grpColouring(usage: GrpUsage | undefined, context: AssetContext): Promise<Colouring> {
  if (context.settings.palette === undefined) {
    if (usage?.isShadow)
      return { colours: new Int32Array(PALETTE_SIZE).fill(packPixel(0, 0, 0, 128)), settings: [], warnings: [] };
    if (usage?.glow !== undefined)
      return { colours: glowColours(GLOWS[usage.glow] ?? ORANGE), settings: [], warnings: [] };
  }
  const path = `/${foldPath(context.path)}`;
  const colouring = await choosePalette(ruleFor(path), context);
  const { colours, settings, warnings } = colouring;
  if (path.endsWith('/cmdicons.grp')) {
    const found = await findGameFile(ICON_COLOURS, context);
    const icons = found && (await context.load(found, 'picture'));
    if (icons) colours.set(pixelsOf(icons.shape.frames[0][0]).subarray(0, ICON_COLOUR_COUNT));
    else if (!context.settings.palette) {
      rampColours(ICON_RAMP, colours);
      if (warnings.length === 0) warnings.push(approximateColours(ICON_COLOURS, BASE_ARCHIVE));
    }
  } else if (!path.includes('/glue/')) {
    const player = choose(
      context,
      'player',
      'Player',
      { red: 'Red', blue: 'Blue', teal: 'Teal', purple: 'Purple' },
      'red',
    );
    colours.set(
      PLAYERS[player.value].map((index) => colours[index]),
      FIRST_PLAYER_INDEX,
    );
    settings.push(player);
  }
  return colouring;
}
