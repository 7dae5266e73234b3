import { expect, test } from 'vitest';
import { free } from './free';

test('freeing a view detaches its whole buffer, each time', () => {
  for (const bytes of [new Uint8Array(100), new Uint8Array(100)]) {
    free(bytes.subarray(10, 20));
    expect(bytes.length).toBe(0);
  }
});
