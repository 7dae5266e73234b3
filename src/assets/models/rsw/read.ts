import type { Bytes } from '../../../bytes/arrays';
import { damaged, RummageError } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import type { ArchiveTraits } from '../../../model/asset';
import type { Rgb, Vector } from '../../../model/shapes/scene';
import { RagnarokCursor } from '../common/ragnarok-cursor';
import { readWater, USUAL_WATER, type Water } from '../gnd/read';

const FORMAT = { name: 'map', signature: 'GRSW', newest: 0x207 };
const SHORT_NAME = 40;
const LONG_NAME = 80;
const SMALLEST_OBJECT = 112;
/** The fullest real maps have a tenth of this. */
const MAX_OBJECTS = 50_000;
/** Programs disagree on the build of 2.6 from which a model has one more byte. */
const LONGER_MODELS = { earliest: 162, certain: 186 };
/** For maps before 1.5, which state none. */
const USUAL_SUN: RswMap['sun'] = { longitude: 45, latitude: 45, diffuse: [1, 1, 1], ambient: [0.3, 0.3, 0.3] };

interface Placed {
  name: string;
  position: Vector;
}

export interface RswModel extends Placed {
  kind: 'model';
  file: string;
  /** In degrees. */
  rotation: Vector;
  scale: Vector;
  /** Of its animation. */
  speed: number;
}

export type RswObject =
  | RswModel
  | (Placed & { kind: 'light'; colour: Rgb; range: number })
  | (Placed & { kind: 'sound'; file: string; volume: number; range: number; interval?: number })
  | (Placed & { kind: 'effect'; effect: number; rate: number });

export interface RswMap {
  version: number;
  groundName: string;
  /** Empty before 1.4. */
  cellsName: string;
  water: Water;
  /** The angles are in degrees. */
  sun: { longitude: number; latitude: number; diffuse: Rgb; ambient: Rgb };
  objects: RswObject[];
}

/** The quadtree that follows the objects is not read. */
export function readRsw(bytes: Bytes, traits: ArchiveTraits): RswMap {
  const cursor = new RagnarokCursor(bytes, traits, FORMAT);
  const { version } = cursor;
  const build = version >= 0x205 ? cursor.i32() : 0;
  cursor.skip(SHORT_NAME + (version >= 0x202 ? 1 : 0));
  const groundName = cursor.text(SHORT_NAME);
  const cellsName = version >= 0x104 ? cursor.text(SHORT_NAME) : '';
  cursor.skip(SHORT_NAME);
  const hasWater = version >= 0x103 && version < 0x206;
  const water = hasWater ? readWater(cursor, version >= 0x109 ? 6 : version >= 0x108 ? 5 : 1) : USUAL_WATER;
  const sun =
    version >= 0x105
      ? { longitude: cursor.i32(), latitude: cursor.i32(), diffuse: cursor.vector(), ambient: cursor.vector() }
      : USUAL_SUN;
  // The strength of shadows, which are baked, and numbers that nothing is known of.
  cursor.skip((version >= 0x107 ? 4 : 0) + (version >= 0x106 ? 16 : 0));
  if (version >= 0x207) cursor.skip(cursor.count('numbers', 4) * 4);
  return { version, groundName, cellsName, water, sun, objects: readObjects(cursor, build) };
}

function readObjects(cursor: RagnarokCursor, build: number): RswObject[] {
  const count = cursor.count('objects', SMALLEST_OBJECT);
  checkLimit('the number of objects', count, MAX_OBJECTS);
  const start = cursor.position;
  const read = (extraBytes: number): RswObject[] => {
    cursor.position = start;
    return Array.from({ length: count }, () => readObject(cursor, extraBytes));
  };
  if (cursor.version >= 0x207) return read(5);
  if (cursor.version < 0x206 || build < LONGER_MODELS.earliest) return read(0);
  try {
    if (build < LONGER_MODELS.certain) return read(0);
  } catch (error) {
    if (!(error instanceof RummageError)) throw error;
  }
  return read(1);
}

function readObject(cursor: RagnarokCursor, extraBytes: number): RswObject {
  const type = cursor.i32();
  if (type === 1) return readModel(cursor, extraBytes);
  if (!(type >= 2 && type <= 4))
    throw damaged(`the object at offset ${cursor.position - 4} has the unknown type ${type}`);
  const name = cursor.text(LONG_NAME);
  if (type === 2)
    return { kind: 'light', name, position: cursor.vector(), colour: cursor.vector(), range: cursor.f32() };
  if (type === 3) {
    const [file, position, volume] = [cursor.text(LONG_NAME), cursor.vector(), cursor.f32()];
    cursor.skip(8);
    const range = cursor.f32();
    return {
      kind: 'sound',
      name,
      file,
      position,
      volume,
      range,
      interval: cursor.version >= 0x200 ? cursor.f32() : undefined,
    };
  }
  const [position, effect, rate] = [cursor.vector(), cursor.i32(), cursor.f32()];
  cursor.skip(16);
  return { kind: 'effect', name, position, effect, rate };
}

function readModel(cursor: RagnarokCursor, extraBytes: number): RswModel {
  let [name, speed] = ['', 1];
  if (cursor.version >= 0x103) {
    name = cursor.text(SHORT_NAME);
    // The mode of its animation comes before the speed, and a flag for collisions after it.
    [, speed] = cursor.floats(3);
  }
  cursor.skip(extraBytes);
  const file = cursor.text(LONG_NAME);
  cursor.skip(LONG_NAME);
  return {
    kind: 'model',
    name,
    speed,
    file,
    position: cursor.vector(),
    rotation: cursor.vector(),
    scale: cursor.vector(),
  };
}
