import { type Bytes, viewOf } from '../../../bytes/arrays';
import { damaged, RummageError, unsupported } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import type { ArchiveTraits } from '../../../model/asset';
import { LARGEST_NUMBER } from '../common/numbers';
import { RagnarokCursor } from '../common/ragnarok-cursor';

const FORMAT = { name: 'ground', signature: 'GRGN', newest: 0x109 };
/** The largest real grounds have a tenth of this. */
const MAX_CELLS = 640 * 640;
const MAX_TEXTURES = 4096;
const OLD_LIGHTMAP_SIZE = 16;

/** Of a cell, in the game's units. */
export const CELL_WIDTH = 10;
export const LIGHTMAP_SIDE = 8;
/** A byte of brightness for each pixel, and then R, G and B for each. */
export const LIGHTMAP_SIZE = LIGHTMAP_SIDE ** 2 * 4;
export const SURFACE_SIZE = 40;
export const Side = { top: 0, north: 1, east: 2 } as const;

export interface Water {
  level: number;
  /** Chooses its pictures. */
  type: number;
  waveHeight: number;
  /** How many sixtieths of a second each picture lasts. */
  frameDelay: number;
}

/** Equal blocks of cells, row by row from the south-west. */
export interface WaterZones {
  columns: number;
  rows: number;
  zones: Water[];
}

export interface Ground {
  version: number;
  /** In cells, which run from west to east, in rows from the south. */
  width: number;
  height: number;
  textures: string[];
  lightmaps: Bytes;
  surfaces: DataView;
  /** For each cell, the depths of its SW, SE, NW and NE corners. */
  depths: Float32Array;
  /** For each cell and `Side`, the number of its surface, or -1. */
  sides: Int32Array;
  /** From 1.8 on. It wins over the water of the map. */
  water?: WaterZones;
}

export const USUAL_WATER: Water = { level: 0, type: 0, waveHeight: 1, frameDelay: 3 };

/** Older maps store only the first `fieldCount` of its six fields. */
export function readWater(cursor: RagnarokCursor, fieldCount = 6): Water {
  const water = { ...USUAL_WATER };
  if (fieldCount >= 1) water.level = cursor.f32();
  if (fieldCount >= 5) {
    water.type = cursor.i32();
    // The speed and the pitch of the waves follow.
    [water.waveHeight] = cursor.floats(3);
  }
  if (fieldCount >= 6) water.frameDelay = cursor.i32();
  return water;
}

export function readGnd(bytes: Bytes, traits: ArchiveTraits): Ground {
  const open = (): RagnarokCursor => new RagnarokCursor(bytes, traits, FORMAT);
  const cursor = open();
  // Other programs disagree on the lightmaps of old grounds. The short form counts if the file ends exactly with it.
  if (cursor.version < 0x107) {
    try {
      const ground = readBody(cursor, OLD_LIGHTMAP_SIZE);
      if (cursor.remaining === 0) return { ...ground, lightmaps: new Uint8Array() };
    } catch (error) {
      if (!(error instanceof RummageError)) throw error;
    }
  }
  return readBody(open(), LIGHTMAP_SIZE);
}

function readBody(cursor: RagnarokCursor, lightmapSize: number): Ground {
  const { version } = cursor;
  const [width, height] = [cursor.i32(), cursor.i32()];
  if (!(width > 0 && height > 0)) throw damaged(`the ground claims to measure ${width} x ${height} cells`);
  checkLimit(`the number of cells (${width} x ${height})`, width * height, MAX_CELLS);
  cursor.skip(4);
  const textureCount = cursor.count('textures', 1);
  checkLimit('the number of textures', textureCount, MAX_TEXTURES);
  const nameSize = cursor.i32();
  const textures = Array.from({ length: textureCount }, () => cursor.text(nameSize));
  const lightmapCount = cursor.count('lightmaps', lightmapSize);
  const [across, down] = [cursor.i32(), cursor.i32(), cursor.i32()];
  if (lightmapCount > 0 && (across !== LIGHTMAP_SIDE || down !== LIGHTMAP_SIDE))
    throw unsupported(`its lightmaps measure ${across} x ${down} pixels, and only 8 x 8 is known`);
  const lightmaps = cursor.bytes(lightmapCount * lightmapSize);
  const surfaceCount = cursor.count('surfaces', SURFACE_SIZE);
  const surfaces = viewOf(cursor.bytes(surfaceCount * SURFACE_SIZE));

  const isShort = version < 0x106;
  cursor.expectRoomFor(width * height, isShort ? 24 : 28, 'cells');
  const depths = new Float32Array(width * height * 4);
  const sides = new Int32Array(width * height * 3);
  for (let cell = 0; cell < width * height; cell++) {
    for (let corner = 0; corner < 4; corner++) {
      const depth = cursor.f32();
      depths[cell * 4 + corner] = Math.abs(depth) < LARGEST_NUMBER ? depth : 0;
    }
    for (let side = 0; side < 3; side++) {
      const surface = isShort ? cursor.i16() : cursor.i32();
      sides[cell * 3 + side] = surface >= 0 && surface < surfaceCount ? surface : -1;
    }
    if (isShort) cursor.skip(2);
  }
  const water = version >= 0x108 ? readZones(cursor) : undefined;
  return { version, width, height, textures, lightmaps, surfaces, depths, sides, water };
}

function readZones(cursor: RagnarokCursor): WaterZones {
  const common = readWater(cursor);
  const [columns, rows] = [cursor.i32(), cursor.i32()];
  if (!(columns > 0 && rows > 0)) return { columns: 1, rows: 1, zones: [common] };
  cursor.expectRoomFor(columns * rows, 4, 'zones of water');
  checkLimit('the number of zones of water', columns * rows, MAX_CELLS);
  const zones = Array.from({ length: columns * rows }, () =>
    cursor.version >= 0x109 ? readWater(cursor) : { ...common, level: cursor.f32() },
  );
  return { columns, rows, zones };
}
