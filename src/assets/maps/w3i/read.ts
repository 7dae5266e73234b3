import { type Bytes, NO_BYTES } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';

const [OLDEST_VERSION, NEWEST_VERSION] = [8, 33];
/** Maps have up to 24 players, and 4 neutral ones. */
const MAX_PLAYERS = 32;

export interface Player {
  number: number;
  kind: number;
  race: number;
  name: Bytes;
  x: number;
  y: number;
}

export interface Force {
  flags: number;
  /** One bit for each player. */
  members: number;
  name: Bytes;
}

export interface MapInfo {
  version: number;
  gameVersion?: string;
  texts: Record<'name' | 'author' | 'description' | 'suggestedPlayers' | 'loadingModel' | 'loadingText', Bytes>;
  width: number;
  height: number;
  flags: number;
  tileset: string;
  usesLua: boolean;
  players: Player[];
  forces: Force[];
}

/** Stops after the forces, since protected maps cut the file there. */
export function readInfo(bytes: Bytes): MapInfo {
  const cursor = new Cursor(bytes, "the map's information");
  const version = cursor.i32();
  if (version < OLDEST_VERSION || version > NEWEST_VERSION) {
    throw unsupported(`the map has version ${version}, where ${OLDEST_VERSION} to ${NEWEST_VERSION} was expected`);
  }
  const skipFrom = (first: number, length: number): unknown => version >= first && cursor.skip(length);
  const textIf = (isThere: boolean): Bytes => (isThere ? cursor.terminated() : NO_BYTES);
  /** The loading screen and the prologue have one layout, but the text and title of each came in another version. */
  const readScreen = (textsFrom: number): { model: Bytes; text: Bytes } => {
    skipFrom(18, 4);
    const model = textIf(version >= 23 || (version >= 15 && version < 18));
    const [text] = [textsFrom, textsFrom, 15].map((first) => textIf(version >= first));
    return { model, text };
  };
  const readList = <Item>(items: string, read: () => Item): Item[] => {
    const count = cursor.u32();
    if (count > MAX_PLAYERS) throw damaged(`the map claims ${count} ${items}`);
    return Array.from({ length: count }, read);
  };

  skipFrom(18, 8);
  const gameVersion = version >= 27 ? Array.from({ length: 4 }, () => cursor.u32()).join('.') : undefined;
  const [name, author, description, suggestedPlayers] = Array.from({ length: 4 }, () => cursor.terminated());
  // The camera's bounds and the margins.
  cursor.skip(version === 8 ? 56 : 32);
  skipFrom(15, 16);
  const [width, height] = [cursor.i32(), cursor.i32()];
  if (version === 8) cursor.skip(4);
  const [flags, tileset] = [cursor.u32(), String.fromCharCode(cursor.u8())];
  const { model: loadingModel, text: loadingText } = readScreen(10);
  readScreen(11);
  // Fog, weather, sound, light and the water's tint.
  skipFrom(23, 20);
  skipFrom(25, 4);
  textIf(version >= 23);
  skipFrom(23, 5);
  const usesLua = version >= 28 && cursor.u32() === 1;
  // Graphics modes and the camera's zoom.
  skipFrom(31, 8);
  skipFrom(32, 8);
  skipFrom(33, 4);
  const players = readList('players', () => {
    const [number, kind, race] = [cursor.i32(), cursor.i32(), cursor.i32(), cursor.u32()];
    const player = { number, kind, race, name: cursor.terminated(), x: cursor.f32(), y: cursor.f32() };
    cursor.skip(version >= 31 ? 16 : 8);
    return player;
  });
  const forces = readList('forces', () => ({ flags: cursor.u32(), members: cursor.u32(), name: cursor.terminated() }));
  const texts = { name, author, description, suggestedPlayers, loadingModel, loadingText };
  return { version, gameVersion, texts, width, height, flags, tileset, usesLua, players, forces };
}
