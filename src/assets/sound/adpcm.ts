// The two kinds of 4-bit ADPCM in WAV files, which browsers do not play. Both are specified in Microsoft's
// "New Multimedia Data Types and Data Techniques" (1994). Each block starts afresh from a header for each channel.

import { type Bytes, viewOf } from '../../bytes/arrays';
import { damaged } from '../../bytes/errors';

export interface Adpcm {
  /** The bytes of a block's header, for each channel. */
  headerSize: number;
  /** The samples of each channel in a block of this size. */
  framesIn(blockSize: number, channels: number): number;
  /** Fills `out` with the block's samples, interleaved. */
  decodeBlock(block: Bytes, channels: number, out: Int16Array): void;
}

const clamp = (value: number, least = -0x8000, most = 0x7fff): number => Math.max(least, Math.min(most, value));

const IMA_STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
  130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060,
  1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484,
  7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
const IMA_INDEX_CHANGES = [-1, -1, -1, -1, 2, 4, 6, 8];

/** The channels take turns with four bytes each, and the low half of a byte comes first. */
export const IMA_ADPCM: Adpcm = {
  headerSize: 4,
  framesIn: (size, channels) => 1 + 8 * (Math.floor(size / (4 * channels)) - 1),
  decodeBlock(block, channels, out) {
    for (let channel = 0; channel < channels; channel++) {
      let sample = viewOf(block).getInt16(4 * channel, true);
      let index = Math.min(block[4 * channel + 2], IMA_STEPS.length - 1);
      out[channel] = sample;
      for (let at = channels + channel, count = 0; at < out.length; at += channels, count++) {
        const byte = block[4 * (channels * (1 + (count >> 3)) + channel) + ((count & 7) >> 1)];
        const code = count & 1 ? byte >> 4 : byte & 15;
        const step = IMA_STEPS[index];
        const change = (step >> 3) + (code & 1 ? step >> 2 : 0) + (code & 2 ? step >> 1 : 0) + (code & 4 ? step : 0);
        sample = clamp(code & 8 ? sample - change : sample + change);
        index = clamp(index + IMA_INDEX_CHANGES[code & 7], 0, IMA_STEPS.length - 1);
        out[at] = sample;
      }
    }
  },
};

const MS_COEFFICIENTS = [
  [256, 0],
  [512, -256],
  [0, 0],
  [192, 64],
  [240, 0],
  [460, -208],
  [392, -232],
];
const MS_ADAPTATIONS = [230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230];
/** Keeps the products within 32 bits for damaged data. */
const MS_MAX_DELTA = 2 ** 21;

/** The channels take turns with half a byte each, and the high half comes first. */
export const MS_ADPCM: Adpcm = {
  headerSize: 7,
  framesIn: (size, channels) => 2 + Math.floor((2 * (size - 7 * channels)) / channels),
  decodeBlock(block, channels, out) {
    for (let channel = 0; channel < channels; channel++) {
      const coefficients = MS_COEFFICIENTS.at(block[channel]);
      if (!coefficients) throw damaged(`a block of the sound has predictor ${block[channel]}, but there are only 7`);
      let [delta, last, beforeLast] = [1, 3, 5].map((field) =>
        viewOf(block).getInt16(field * channels + 2 * channel, true),
      );
      out[channel] = beforeLast;
      out[channels + channel] = last;
      for (let at = 2 * channels + channel; at < out.length; at += channels) {
        const byte = block[6 * channels + (at >> 1)];
        const code = at & 1 ? byte & 15 : byte >> 4;
        const predicted = (last * coefficients[0] + beforeLast * coefficients[1]) >> 8;
        beforeLast = last;
        out[at] = last = clamp(predicted + (code < 8 ? code : code - 16) * delta);
        delta = clamp((MS_ADAPTATIONS[code] * delta) >> 8, 16, MS_MAX_DELTA);
      }
    }
  },
};

/** A last block that is cut short gives the samples that it still has. */
export function decodeAdpcm(codec: Adpcm, data: Bytes, blockSize: number, channels: number): Int16Array<ArrayBuffer> {
  const headerSize = codec.headerSize * channels;
  if (channels === 0 || blockSize < headerSize)
    throw damaged(`a block of ${blockSize} bytes cannot hold ADPCM for ${channels} channels`);
  const samplesIn = (size: number): number => (size < headerSize ? 0 : codec.framesIn(size, channels) * channels);
  const samples = new Int16Array(
    Math.floor(data.length / blockSize) * samplesIn(blockSize) + samplesIn(data.length % blockSize),
  );
  for (let at = 0, done = 0; done < samples.length; at += blockSize) {
    const block = data.subarray(at, at + blockSize);
    codec.decodeBlock(block, channels, samples.subarray(done, (done += samplesIn(block.length))));
  }
  return samples;
}
