import { expect, test } from 'vitest';
import { Layout } from './layout';

test('signed numbers and floats are read and written', () => {
  const layout = new Layout('the cell', { texture: 'i16', top: 'i32', height: 'f32' });
  const bytes = Uint8Array.of(0xfe, 0xff, 0xfd, 0xff, 0xff, 0xff, 0, 0, 0xc0, 0xbf);
  const values = { texture: -2, top: -3, height: -1.5 };
  expect([layout.read(bytes), layout.write(values)]).toEqual([values, bytes]);
});
