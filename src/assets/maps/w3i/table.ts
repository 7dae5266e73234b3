import type { Bytes } from '../../../bytes/arrays';
import type { AssetContext, AssetDecoder, Reference } from '../../../model/asset';
import type { Table } from '../../../model/shapes/table';
import { choose } from '../../common/settings';
import { stringDecoder } from '../../text/encoding';
import { namesOfFlags, tableOfCells, tableOfProperties } from '../common/rows';
import { loadMapStrings, mapReference } from '../common/warcraft';
import { type MapInfo, readInfo } from './read';

const PARTS = { map: 'Map', players: 'Players', forces: 'Forces' };
const PLAYER_KINDS = [undefined, 'human', 'computer', 'neutral', 'rescuable'];
const RACES = ['any', 'Human', 'Orc', 'Undead', 'Night Elf'];
const MAP_FLAGS = { 4: 'melee', 32: 'fixed player settings', 64: 'custom forces', 16384: 'needs the expansion' };
const FORCE_FLAGS = { 1: 'allied', 2: 'allied victory', 8: 'shared vision', 16: 'shared control' };
const TILESETS: Record<string, string | undefined> = {
  A: 'Ashenvale',
  B: 'Barrens',
  C: 'Felwood',
  D: 'Dungeon',
  F: 'Lordaeron Fall',
  G: 'Underground',
  I: 'Icecrown',
  J: 'Dalaran Ruins',
  K: 'Black Citadel',
  L: 'Lordaeron Summer',
  N: 'Northrend',
  O: 'Outland',
  Q: 'Village Fall',
  V: 'Village',
  W: 'Lordaeron Winter',
  X: 'Dalaran',
  Y: 'Cityscape',
  Z: 'Sunken Ruins',
};

/** `|cAARRGGBB` starts a colour, `|r` ends it, and `|n` breaks the line. */
const withoutMarkup = (text: string): string => text.replace(/\|(c[\da-f]{8}|r)/gi, '').replace(/\|n/gi, '\n');

const stringsOf = ({ texts, players, forces }: MapInfo): Bytes[] => [
  ...Object.values(texts),
  ...[...players, ...forces].map(({ name }) => name),
];

export const decodeInfo: AssetDecoder<'table'> = async (bytes, context) => {
  const info = readInfo(bytes);
  const { decode, encoding, warnings } = stringDecoder(stringsOf(info), context);
  const lookUp = await loadMapStrings(context, warnings);
  const part = choose(context, 'part', 'Show', PARTS, 'map');
  const shape = tableOf(part.value, info, (text) => withoutMarkup(lookUp(decode(text))).trim());
  return { shape, settings: [part, encoding], warnings };
};

function tableOf(part: string, info: MapInfo, textOf: (text: Bytes) => string): Table {
  const { texts, players, forces } = info;
  const isIn = (members: number, player: number): boolean => ((members >>> player) & 1) === 1;
  if (part === 'players') {
    const rows = players.map(({ number, name, kind, race, x, y }) => {
      const force = forces.find(({ members }) => isIn(members, number));
      const forceName = force ? textOf(force.name) : null;
      return [number + 1, textOf(name), PLAYER_KINDS[kind] ?? kind, RACES[race] ?? race, forceName, x, y];
    });
    return tableOfCells(['player', 'name', 'controller', 'race', 'force', 'startX', 'startY'], rows);
  }
  if (part === 'forces') {
    const rows = forces.map(({ name, members, flags }, index) => {
      const numbers = players.flatMap(({ number }) => (isIn(members, number) ? number + 1 : []));
      return [index + 1, textOf(name), numbers.join(', '), namesOfFlags(flags, FORCE_FLAGS)];
    });
    return tableOfCells(['force', 'name', 'players', 'options'], rows);
  }
  return tableOfProperties({
    Name: textOf(texts.name),
    Author: textOf(texts.author),
    Description: textOf(texts.description),
    'Suggested players': textOf(texts.suggestedPlayers),
    'Playable size': `${info.width} × ${info.height}`,
    Tileset: TILESETS[info.tileset] ?? info.tileset,
    Options: namesOfFlags(info.flags, MAP_FLAGS),
    Script: info.usesLua ? 'Lua' : 'JASS',
    'Game version': info.gameVersion,
    'Format version': info.version,
    'Loading screen': textOf(texts.loadingModel),
    'Loading text': textOf(texts.loadingText),
  });
}

export async function loadingScreenOf(bytes: Bytes, context: AssetContext): Promise<Reference[]> {
  const info = readInfo(bytes);
  const path = stringDecoder(stringsOf(info), context).decode(info.texts.loadingModel);
  return path ? [mapReference(path, 'model')] : [];
}
