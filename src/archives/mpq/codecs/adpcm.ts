import { viewOf } from '../../../bytes/arrays';
import STEPS from './adpcm-steps.json' with { type: 'json' };
import type { Unpacked } from './unpacked';

const { betaScales, indexChange, stepSizes } = STEPS;
const FIRST_STEP_INDEX = 44;
const NEGATIVE = 0x40;
/** Bytes from `repeat` up are commands, and those past `skip` lower the step index. */
const Command = { repeat: 0x80, raiseStep: 0x81, skip: 0x82 } as const;
const MAX_BETA_SCALE = 0x20000;

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));
const toSample = (value: number): number => clamp(value, -0x8000, 0x7fff);

const readWords = (packed: Uint8Array, start: number, count: number): number[] =>
  Array.from({ length: count }, (_, index) => viewOf(packed).getInt16(start + index * 2, true));

/** Collects 16-bit samples until the output is full. */
class Samples {
  private written = 0;
  private readonly view: DataView;

  constructor(output: Uint8Array, first: readonly number[]) {
    this.view = viewOf(output);
    for (const sample of first) this.add(sample);
  }

  add(sample: number): void {
    if (this.written + 2 > this.view.byteLength) return;
    this.view.setInt16(this.written, sample, true);
    this.written += 2;
  }

  finish(): Unpacked {
    return { end: 'complete', written: this.written };
  }
}

export function unpackAdpcm(packed: Uint8Array, output: Uint8Array, channels: number): Unpacked {
  const dataStart = 2 + channels * 2;
  if (packed.length < dataStart) return { end: 'cut', written: 0 };
  const shift = packed[1];
  const predictions = readWords(packed, 2, channels);
  const indexes = predictions.map(() => FIRST_STEP_INDEX);
  const samples = new Samples(output, predictions);

  for (let at = dataStart, channel = 0; at < packed.length; at++) {
    const code = packed[at];
    let change = 0;
    if (code < Command.repeat) {
      const step = stepSizes[indexes[channel]];
      let delta = step >> shift;
      for (let bit = 0; bit < 6; bit++) delta += (step >> bit) & -((code >> bit) & 1);
      predictions[channel] = toSample(predictions[channel] + (code & NEGATIVE ? -delta : delta));
      change = indexChange[code & 31];
    } else if (code === Command.repeat) change = -1;
    else if (code !== Command.skip) change = code === Command.raiseStep ? 8 : -8;

    indexes[channel] = clamp(indexes[channel] + change, 0, stepSizes.length - 1);
    if (code <= Command.repeat) samples.add(predictions[channel]);
    if (code <= Command.repeat || code === Command.skip) channel = (channel + 1) % channels;
  }
  return samples.finish();
}

/** The earlier codec of the StarCraft beta. */
export function unpackBetaAdpcm(packed: Uint8Array, output: Uint8Array, channels: number): Unpacked {
  const bits = packed[0];
  const factors = (betaScales as Record<number, number[] | undefined>)[bits];
  const dataStart = 1 + channels * 5;
  if (!factors || packed.length < dataStart) return { end: 'damaged', written: 0 };
  const scales = readWords(packed, 1 + channels, channels).map((scale) => scale << bits);
  const predictions = readWords(packed, 1 + channels * 3, channels);
  const samples = new Samples(output, predictions);

  for (let at = dataStart, channel = 0; at < packed.length; at++, channel = (channel + 1) % channels) {
    const magnitude = packed[at] >> 1;
    if (magnitude >= factors.length) return { ...samples.finish(), end: 'damaged' };
    const delta = ((magnitude + 1) * scales[channel] + (1 << (bits - 1))) >> bits;
    const decayed = (230 * predictions[channel] + 128) >> 8;
    predictions[channel] = toSample(decayed + (packed[at] & 1 ? -delta : delta));
    scales[channel] = clamp((factors[magnitude] * scales[channel] + 128) >> 6, 1 << bits, MAX_BETA_SCALE);

    // The last samples are eased towards the first of the next sector.
    const easing = packed[1 + channel];
    const nudge = Math.max(0, (easing >> 1) - ((packed.length - at - 1) >> (channels - 1)));
    samples.add(toSample(predictions[channel] + (easing & 1 ? nudge : -nudge)));
  }
  return samples.finish();
}
