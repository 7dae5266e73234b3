// Small RSM, GND and RSW files of any version, written from the formats' description.

import { type Bytes, utf8 } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';

class Writer extends ByteBuilder {
  constructor(
    signature: string,
    readonly version: number,
  ) {
    super();
    this.bytes(utf8(signature)).bytes([version >> 8, version & 0xff]);
  }

  ints(...values: number[]): this {
    for (const value of values) this.u32(value);
    return this;
  }

  floats(...values: number[]): this {
    for (const value of values) this.f32(value);
    return this;
  }

  /** Junk follows the zero of a field of fixed size, as in real files. */
  text(text: string, size?: number): this {
    return size ? this.bytes(utf8(`${text}\0`.padEnd(size, '?'))) : this.u32(text.length).bytes(utf8(text));
  }

  from(version: number, write: () => unknown): this {
    if (this.version >= version) write();
    return this;
  }
}

/** One triangle with corners at 0, 2 along x and 4 along y, which makes a quarter turn about y in a second. */
export function rsmFile(
  version: number,
  texture = 'wall.bmp',
  matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1],
  turns = true,
): Bytes {
  const file = new Writer('GRSM', version);
  const isOld = version < 0x200;
  const [nameSize, second] = isOld ? [40, 1000] : [undefined, 30];
  file.ints(second, 1).from(0x104, () => file.u8(255));
  if (isOld) file.zeros(16).ints(1).text(texture, 40).text('root', 40);
  else if (version === 0x202) file.floats(second).ints(1).text(texture).ints(1).text('root');
  else file.floats(second).ints(1).text('root');
  file.ints(1).text('root', nameSize).text('', nameSize).ints(1);
  if (version < 0x203) file.ints(0);
  else file.text(texture);
  file.floats(...matrix, 0, 0, 0);
  if (isOld) file.floats(0, 0, 0, 0, 0, 0, 0, 1, 1, 1);
  file.ints(3).floats(0, 0, 0, 2, 0, 0, 0, 4, 0).ints(1);
  file
    .from(0x102, () => file.ints(0))
    .floats(0.5, 0.5)
    .ints(1);
  file
    .from(0x200, () => file.ints(24))
    .u16(0)
    .u16(1)
    .u16(2)
    .zeros(10)
    .ints(1);
  file.from(0x102, () => file.ints(0)).from(0x106, () => file.ints(0));
  if (turns) file.ints(2, 0).floats(0, 0, 0, 1).ints(second).floats(0, 1, 0, 1);
  else file.ints(0);
  file.from(0x200, () => file.ints(0));
  // The texture slides by 1 in u.
  return file.from(0x203, () => file.ints(1, 0, 1, 0, 2, 0).floats(0).ints(second).floats(1)).finish();
}

/** Two cells from west to east, at the depths 0 and 8 and with a wall between them. From 1.8 on it has water at 5. */
export function gndFile(version: number, lightmapSize = 256): Bytes {
  const file = new Writer('GRGN', version).ints(2, 1).floats(10).ints(1, 80).text('grass.bmp', 80);
  file.ints(1, 8, 8, 1).bytes(Array.from({ length: lightmapSize }, (_, at) => (at < 64 ? 200 : 1 + ((at - 64) % 3))));
  file.ints(1).floats(0, 1, 0, 1, 0, 0, 1, 1).u16(0).u16(0).bytes([10, 20, 30, 0]);
  for (const [depth, east] of [
    [0, 0],
    [8, -1],
  ]) {
    file.floats(depth, depth, depth, depth);
    if (version < 0x106) file.u16(0).u16(-1).u16(east).zeros(2);
    else file.ints(0, -1, east);
  }
  const water = () => file.floats(5).ints(2).floats(1, 2, 50).ints(3);
  if (version >= 0x108) water().ints(1, 1);
  if (version === 0x108) file.floats(5);
  return file.from(0x109, water).finish();
}

/** It places each of `models` 10 further east, and has a light, a sound, an effect and, where it can, water at 5. */
export function rswFile(version: number, models = ['hut.rsm'], build = 0, extraBytes = 0): Bytes {
  const file = new Writer('GRSW', version);
  file.from(0x205, () => file.ints(build)).from(0x202, () => file.u8(0));
  file
    .text('', 40)
    .text('town.gnd', 40)
    .from(0x104, () => file.text('town.gat', 40))
    .text('', 40);
  if (version < 0x206) {
    file.from(0x103, () => file.floats(5)).from(0x108, () => file.ints(1).floats(1, 2, 50));
    file.from(0x109, () => file.ints(3));
  }
  file.from(0x105, () => file.ints(45, 45).floats(1, 1, 1, 0.5, 0.5, 0.5)).from(0x107, () => file.floats(1));
  file.from(0x106, () => file.zeros(16)).from(0x207, () => file.ints(2, 7, 7));
  file.ints(models.length + 3);
  models.forEach((model, index) => {
    file.ints(1).from(0x103, () => file.text(`Hut ${index}`, 40).ints(0).floats(1).ints(0));
    file
      .zeros(extraBytes)
      .text(model, 80)
      .text('', 80)
      .floats(index * 10, 0, 0, 0, 0, 0, 1, 1, 1);
  });
  file.ints(2).text('Lamp', 80).floats(1, 2, 3, 1, 0.5, 0, 40);
  file.ints(3).text('Birds', 80).text('birds.wav', 80).floats(4, 5, 6, 0.5).ints(1, 1).floats(90);
  file.from(0x200, () => file.floats(4));
  return file.ints(4).text('Torch', 80).floats(7, 8, 9).ints(47).floats(30, 0, 0, 0, 0).finish();
}
