import type { Bytes } from '../src/bytes/arrays';
import { wavFile } from './asset-files';

/** A value for each pixel, row by row. Both coordinates run from -1 to 1. */
export const raster = <Value>(width: number, height: number, at: (x: number, y: number) => Value): Value[] =>
  Array.from({ length: width * height }, (_, pixel) =>
    at((((pixel % width) + 0.5) * 2) / width - 1, ((Math.floor(pixel / width) + 0.5) * 2) / height - 1),
  );

/** Red, green and blue for a hue in degrees and a lightness from 0 to 1. */
export function colourOf(hue: number, lightness: number, saturation = 0.75): number[] {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  return [0, 8, 4].map((channel) => {
    const turn = (channel + hue / 30) % 12;
    return Math.round(255 * (lightness - reach * Math.max(-1, Math.min(turn - 3, 9 - turn, 1))));
  });
}

/** Rolling ground, from about -1 to 1. */
export const hills = (x: number, y: number): number =>
  (Math.sin(x * 5 + Math.sin(y * 4)) + Math.sin(y * 6 + 2 * Math.cos(x * 3)) + 0.4 * Math.sin(x * 13 - y * 11)) / 2.4;

/** Bells, one after another. `pitches` are in hertz. */
export function chimeFile(...pitches: number[]): Bytes {
  const [sampleRate, apart, fading] = [11025, 0.16, 0.7];
  const bell = (pitch: number, time: number): number =>
    time < 0 ? 0 : Math.sin(2 * Math.PI * pitch * time) * Math.exp(-7 * time);
  const samples = Array.from({ length: sampleRate * (pitches.length * apart + fading) }, (_, sample) =>
    pitches.reduce((sum, pitch, note) => sum + 16000 * bell(pitch, sample / sampleRate - note * apart), 0),
  );
  return wavFile(samples, sampleRate);
}
