/** A seeded generator of whole numbers below a bound. */
export function seededRandom(seed: number) {
  let state = seed;
  return (bound: number) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * bound);
  };
}

/** Bytes that no codec can shrink. */
export function noise(length: number, seed = 1) {
  const random = seededRandom(seed);
  const bytes = new Uint8Array(length);
  for (let i = 0; i < length; i++) bytes[i] = random(256);
  return bytes;
}

const WORDS = 'sword shield potion level damage armor quest ember frost guild\r\n 120 0.5 the of'.split(' ');

/** Text that packs about four to one. */
export function prose(length: number, seed = 1) {
  const random = seededRandom(seed);
  let text = '';
  while (text.length < length) text += `${WORDS[random(WORDS.length)]} `;
  return new TextEncoder().encode(text.slice(0, length));
}

/** A copy with a few bytes changed. */
export function withDamage(bytes: Uint8Array, seed: number) {
  const random = seededRandom(seed);
  const copy = new Uint8Array(bytes);
  for (let count = 1 + random(4); count > 0; count--) {
    const at = random(copy.length);
    copy[at] = [copy[at] ^ (1 << random(8)), 0, 0xff, random(256)][random(4)];
  }
  return copy;
}
