import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { checkDimensions } from '../../common/bitmaps';
import { expectSignature } from '../../common/checks';

const CELL_SIZE = 20;
/** Version 1.3 keeps flags in the upper half of a cell's type. */
const TYPE_MASK = 0xffff;

/** Cells run from west to east, in rows from the south. */
export interface CellGrid {
  version: string;
  width: number;
  height: number;
  /** For each cell, how far down its SW, SE, NW and NE corners lie. */
  depths: Float32Array;
  types: Uint16Array;
}

export function readGat(bytes: Bytes): CellGrid {
  // The oldest maps have a zero byte in front.
  const cursor = new Cursor(bytes[0] === 0 ? bytes.subarray(1) : bytes, 'the map');
  expectSignature(cursor.data, 'a GAT map', 'GRAT');
  const version = cursor.bytes(6).subarray(4).join('.');
  const [width, height] = [cursor.u32(), cursor.u32()];
  checkDimensions(width, height);
  cursor.expectRoomFor(width * height, CELL_SIZE, 'cells');
  const depths = new Float32Array(width * height * 4);
  const types = new Uint16Array(width * height);
  for (let cell = 0; cell < types.length; cell++) {
    for (let corner = 0; corner < 4; corner++) {
      const depth = cursor.f32();
      depths[cell * 4 + corner] = Number.isFinite(depth) ? depth : 0;
    }
    types[cell] = cursor.u32() & TYPE_MASK;
  }
  return { version, width, height, depths, types };
}
