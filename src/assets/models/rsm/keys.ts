import { sampleKeys } from '../../../model/scene/tracks';
import type { Keys, TextureMotion } from '../../../model/shapes/scene';
import { expectFinite, normalise } from '../common/numbers';
import type { RsmKey, RsmModel, RsmNode } from './read';

const MAX_SECONDS = 24 * 60 * 60;
const QUATERNION = 4;
/** By the kind that the file gives. */
const TEXTURE_PROPERTIES = ['offsetU', 'offsetV', 'scaleU', 'scaleV', 'angle'] as const;

/** In seconds, and 0 for a model that stands still. */
export function durationOf({ length, ticksPerSecond }: RsmModel): number {
  const seconds = Math.fround(length / ticksPerSecond);
  return length > 0 && seconds > 1e-4 && seconds < MAX_SECONDS ? seconds : 0;
}

/** Keys from 0 to the model's length, in seconds. The file's may start before or after 0, and run past the end. */
export function toKeys(stored: readonly RsmKey[], model: RsmModel): Keys | undefined {
  if (stored.length === 0) return undefined;
  const width = stored[0].value.length;
  const sorted = stored.toSorted((a, b) => a.time - b.time);
  const values = Float32Array.from(sorted.flatMap(({ value }) => expectFinite('a key frame', value)));
  for (let at = 0; width === QUATERNION && at < values.length; at += width) normalise(values, at, width);
  const duration = durationOf(model);
  // Without a duration, only the sign of a time matters.
  const times = Float32Array.from(sorted, ({ time }) => (duration ? time / model.ticksPerSecond : time));
  const kept = [...new Set([0, ...times.filter((time) => time > 0 && time < duration), duration])];
  return {
    times: Float32Array.from(kept),
    values: Float32Array.from(kept.flatMap((time) => sampleKeys({ times, values }, time))),
  };
}

export function isMoving({ times, values }: Keys): boolean {
  const width = values.length / times.length;
  return values.some((value, at) => value !== values[at % width]);
}

export function textureMotionOf({ textureKeys }: RsmNode, slot: number, model: RsmModel): TextureMotion | undefined {
  const period = durationOf(model);
  const tracks = textureKeys.filter((track) => track.slot === slot && TEXTURE_PROPERTIES[track.kind]);
  if (period === 0 || tracks.length === 0) return undefined;
  return {
    period,
    ...Object.fromEntries(tracks.map(({ kind, keys }) => [TEXTURE_PROPERTIES[kind], toKeys(keys, model)])),
  };
}
