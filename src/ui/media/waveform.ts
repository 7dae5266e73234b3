import { MiB } from '../../bytes/limits';
import type { Sound } from '../../model/shapes/sound';

export const WAVE_COLUMNS = 1200;
/** This sample rate is enough for an outline, and leaves a quarter as many samples to read. */
const SAMPLE_RATE = 11025;
/** The browser decodes all of a sound at once, which for a longer one takes gigabytes. */
export const MAX_WAVEFORM_BYTES = 32 * MiB;

/** For each channel, the outline of its peaks as an SVG path: x counts columns, y runs from -1 to 1. */
export async function outlinesOf({ bytes }: Sound): Promise<string[]> {
  const audio = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.slice().buffer);
  return Array.from({ length: audio.numberOfChannels }, (_, channel) => outlineOf(audio.getChannelData(channel)));
}

function outlineOf(samples: Float32Array): string {
  const upper: string[] = [];
  const lower: string[] = [];
  for (let column = 0; column <= WAVE_COLUMNS; column++) {
    const start = Math.floor((column * (samples.length - 1)) / WAVE_COLUMNS);
    const end = Math.min(samples.length, start + Math.ceil(samples.length / WAVE_COLUMNS));
    let [least, most] = [0, 0];
    for (let at = start; at < end; at++) {
      least = Math.min(least, samples[at]);
      most = Math.max(most, samples[at]);
    }
    upper.push(`${column} ${(-most).toFixed(3)}`);
    lower.push(`${column} ${(-least).toFixed(3)}`);
  }
  return `M${[...upper, ...lower.reverse()].join(' ')}Z`;
}
