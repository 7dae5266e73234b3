import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sha256 } from '../../testing/corpus';
import { decodeWav } from './decode';

const fixture = (name: string) => new Uint8Array(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));
const samplesOf = (file: Uint8Array<ArrayBuffer>) => decodeWav(file).shape.bytes.subarray(44);

// libsndfile 1.2.2 wrote these swelling tones of 700 frames, and the hashes are of what it reads from them.
test.each([
  ['ms-mono.wav', 1, '30a67f3f1b4b8235'],
  ['ms-stereo.wav', 2, '0dcd7c3f765eca90'],
  ['ima-mono.wav', 1, '6f7efb6086d34bf3'],
  ['ima-stereo.wav', 2, 'cddce716cf9ef68e'],
])('%s decodes to the samples that libsndfile gives', (name, channels, hash) => {
  expect(sha256(samplesOf(fixture(name)).subarray(0, 700 * 2 * channels)).slice(0, 16)).toBe(hash);
});

test.each(['ms-stereo.wav', 'ima-stereo.wav'])('%s gives its start when it is cut anywhere in its data', (name) => {
  const file = fixture(name);
  const whole = samplesOf(file);
  for (let size = 100; size < file.length; size += 7) {
    const cut = samplesOf(file.slice(0, size));
    expect(Buffer.compare(cut, whole.subarray(0, cut.length))).toBe(0);
    expect(cut.length).toBeGreaterThan((size - 160) * 3);
  }
});
