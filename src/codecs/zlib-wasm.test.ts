import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { deflateSync, inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { concat, equalBytes } from '../bytes/arrays';
import { noise, prose, withDamage } from '../testing/random';
import { wasmInflater } from './zlib-wasm';

const build = readFileSync(createRequire(import.meta.url).resolve('zlib-streams/zlib-streams.wasm'));
const inflater = wasmInflater(new WebAssembly.Instance(new WebAssembly.Module(build)));

function inflated(packed: Uint8Array, room: number) {
  const output = new Uint8Array(room);
  const written = inflater.inflateInto(packed, output);
  return written === undefined ? undefined : output.subarray(0, written);
}

test.each([0, 1, 4096, inflater.maximumSize])(
  'inflates %i bytes, with room to spare but not with too little',
  (size) => {
    const content = prose(size);
    const packed = deflateSync(content);
    for (const room of [size, inflater.maximumSize])
      expect(content.join() === inflated(packed, room)?.join()).toBe(true);
    if (size > 0) expect(inflated(packed, size - 1)).toBeUndefined();
  },
);

// So many runs would also use up the build's fixed memory if a stream leaked.
test("accepts exactly the damaged streams that Node's zlib accepts", () => {
  const content = concat([prose(1500), noise(200)]);
  const packed = new Uint8Array(deflateSync(content));
  for (let seed = 0; seed < 20_000; seed++) {
    const stream = seed % 4 === 0 ? packed : withDamage(packed, seed);
    let expected: Uint8Array | undefined;
    try {
      expected = inflateSync(stream);
    } catch {}
    const actual = inflated(stream, content.length);
    expect(expected && actual ? equalBytes(actual, expected) : actual === expected, `seed ${seed}`).toBe(true);
  }
});
