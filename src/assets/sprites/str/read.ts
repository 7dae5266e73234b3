import { type Bytes, hexNumber } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import { decodeText } from '../../../codecs/text';
import type { Reference } from '../../../model/asset';
import { folderOf } from '../../../model/paths';
import { expectSignature } from '../../common/checks';

const VERSION = 0x94;
const NAME_SIZE = 128;
const KEY_SIZE = 124;
const HEADER_PADDING = 16;
const TEXTURE_RECTANGLES_SIZE = 32;
/** Some tools leave the letters `Fram` in place of the last frame. */
const UNSTATED_LAST_FRAME = 0x6d617246;
/** Ten minutes at the game's 60 frames a second. Real effects last seconds. */
const MAX_FRAMES = 36_000;

/** What a key sets, or changes with each frame. */
export interface LayerState {
  /** x and y in pixels, with y pointing down. */
  position: number[];
  /** Four x and then four y, from the top left corner clockwise, relative to the position. */
  corners: number[];
  /** Clockwise, 1024 to a turn. */
  angle: number;
  /** Red, green, blue and alpha, from 0 to 255. */
  colour: number[];
  texture: number;
}

export interface EffectKey extends LayerState {
  frame: number;
  /** Set where the values are changes per frame, to those of the key before. */
  isRate: boolean;
  textureMode: number;
  texturesPerFrame: number;
  /** Direct3D's source and destination factors. */
  blend: [number, number];
}

export interface EffectLayer {
  textures: string[];
  keys: EffectKey[];
}

export interface Effect {
  framesPerSecond: number;
  lastFrame: number;
  layers: EffectLayer[];
}

export function readEffect(bytes: Bytes): Effect {
  expectSignature(bytes, 'an STR effect', 'STRM');
  const cursor = new Cursor(bytes, 'the effect', 4);
  const version = cursor.u32();
  if (version !== VERSION) throw unsupported(`STR version ${hexNumber(version)} is not supported, only 0x94`);
  const [framesPerSecond, statedLastFrame, layerCount] = [cursor.i32(), cursor.i32(), cursor.u32()];
  cursor.skip(HEADER_PADDING);
  const list = <Item>(count: number, size: number, items: string, read: () => Item): Item[] => {
    cursor.expectRoomFor(count, size, items);
    return Array.from({ length: count }, read);
  };
  const readName = (): string => decodeText(cursor.bytes(NAME_SIZE), 'euc-kr').split('\0')[0];
  const layers = list(layerCount, 8, 'layers', () => ({
    textures: list(cursor.u32(), NAME_SIZE, 'textures', readName),
    keys: list(cursor.u32(), KEY_SIZE, 'keys', () => readKey(cursor)),
  }));
  const lastFrame =
    statedLastFrame === UNSTATED_LAST_FRAME
      ? layers.reduce((last, { keys }) => Math.max(last, keys.at(-1)?.frame ?? 0), 0)
      : statedLastFrame;
  if (!(framesPerSecond > 0 && lastFrame >= 0 && lastFrame <= MAX_FRAMES)) {
    throw damaged(`the effect claims to have ${lastFrame} frames, at ${framesPerSecond} a second`);
  }
  return { framesPerSecond, lastFrame, layers };
}

function readKey(cursor: Cursor): EffectKey {
  // Real files have values that are not numbers where they are unused.
  const floats = (count: number): number[] =>
    Array.from({ length: count }, () => cursor.f32()).map((value) => (Number.isFinite(value) ? value : 0));
  const [frame, type, position] = [cursor.i32(), cursor.i32(), floats(2)];
  cursor.skip(TEXTURE_RECTANGLES_SIZE);
  const [corners, [texture], textureMode, [texturesPerFrame, angle], colour] = [
    floats(8),
    floats(1),
    cursor.i32(),
    floats(2),
    floats(4),
  ];
  const blend: EffectKey['blend'] = [cursor.i32(), cursor.i32()];
  cursor.skip(4);
  return { frame, isRate: type === 1, position, corners, texture, textureMode, texturesPerFrame, angle, colour, blend };
}

/** The client looks in the effect's own folder, and then in the common one. */
export const textureOf = (name: string, effectPath: string): Reference => ({
  path: folderOf(effectPath) + name,
  fallbacks: [`data/texture/effect/${name}`],
  role: 'effect texture',
  game: 'ragnarok',
});

export const textureNamesOf = ({ layers }: Effect): string[] => [
  ...new Set(layers.flatMap(({ textures }) => textures)),
];

export const referencesOfStr = (bytes: Bytes, path: string): Reference[] =>
  textureNamesOf(readEffect(bytes)).map((name) => textureOf(name, path));
