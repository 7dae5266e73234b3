import { DISTANCE_BITS, MAX_DISTANCE, MAX_MATCH, MIN_MATCH } from '../archives/gravity/common/lzss';
import type { Bytes } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';

/** Takes the latest match that starts with the same two bytes. */
export function packLzss(bytes: Uint8Array): Bytes {
  const packed = new ByteBuilder();
  const lastSeen = new Int32Array(1 << 16).fill(-MAX_DISTANCE - 1);
  for (let at = 0; at < bytes.length;) {
    const items: number[] = [];
    let control = 0;
    for (let item = 0; item < 8 && at < bytes.length; item++) {
      const pair = bytes[at] | (bytes[at + 1] << 8);
      const distance = at - lastSeen[pair];
      lastSeen[pair] = at;
      const longest = distance > MAX_DISTANCE ? 0 : Math.min(MAX_MATCH, bytes.length - at);
      let length = 0;
      while (length < longest && bytes[at + length] === bytes[at + length - distance]) length++;
      if (length < MIN_MATCH) items.push(bytes[at++]);
      else {
        const match = ((length - MIN_MATCH) << DISTANCE_BITS) | distance;
        items.push(match & 0xff, match >> 8);
        control |= 1 << item;
        at += length;
      }
    }
    packed.u8(control).bytes(items);
  }
  return packed.finish();
}
