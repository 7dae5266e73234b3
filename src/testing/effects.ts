import { utf8 } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';

/** An STR effect of one layer: a square of two pixels a side that shows `texture` for one frame. */
export function strFile(texture: string, { colour = [255, 255, 255, 255], blend = [5, 6] } = {}) {
  const file = new ByteBuilder().bytes(utf8('STRM')).u32(0x94).u32(60).u32(0).u32(1).zeros(16);
  file
    .u32(1)
    .bytes(utf8(texture.padEnd(128, '\0')))
    .u32(1)
    .u32(0)
    .u32(0)
    .f32(320)
    .f32(320)
    .zeros(32);
  for (const value of [-1, 1, 1, -1, -1, -1, 1, 1, 0, 0, 0, 0, ...colour]) file.f32(value);
  return file.u32(blend[0]).u32(blend[1]).zeros(4).finish();
}
