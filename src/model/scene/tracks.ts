import { quat } from 'gl-matrix';
import type { Keys, Quaternion, Track } from '../shapes/scene';

const QUATERNION = 4;

/** A track's value at a time of its motion. */
export const sampleTrack = (track: Track, time: number): number[] =>
  sampleKeys(track, track.period ? time % track.period : time, track.isStepped || track.property === 'visibility');

/** Keys of four numbers are rotations. */
export function sampleKeys({ times, values }: Keys, time: number, isStepped = false): number[] {
  let key = 0;
  for (let end = times.length; end - key > 1;) {
    const middle = (key + end) >> 1;
    if (times[middle] <= time) key = middle;
    else end = middle;
  }
  const width = values.length / times.length;
  const valueAt = (index: number): number[] => {
    const value: number[] = [];
    for (let at = index * width; value.length < width; at++) value.push(values[at]);
    return value;
  };
  const value = valueAt(key);
  if (isStepped || time <= times[key] || key === times.length - 1) return value;
  const next = valueAt(key + 1);
  const fraction = (time - times[key]) / (times[key + 1] - times[key]);
  if (width !== QUATERNION) return value.map((from, at) => from + (next[at] - from) * fraction);
  const rotation = value as Quaternion;
  quat.normalize(rotation, quat.slerp(rotation, rotation, next as Quaternion, fraction));
  return rotation;
}
