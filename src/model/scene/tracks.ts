import { quat } from 'gl-matrix';
import type { Quaternion, Track } from '../shapes/scene';

/** How many numbers a key has. */
const KEY_WIDTHS: Record<Track['property'], number> = { translation: 3, rotation: 4, scale: 3, visibility: 1 };

/** A track's value at a time of its motion. */
export function sampleTrack({ property, times, values, isStepped, period }: Track, motionTime: number): number[] {
  const time = period ? motionTime % period : motionTime;
  let key = 0;
  for (let end = times.length; end - key > 1;) {
    const middle = (key + end) >> 1;
    if (times[middle] <= time) key = middle;
    else end = middle;
  }
  const width = KEY_WIDTHS[property];
  const valueAt = (index: number): number[] => {
    const value: number[] = [];
    for (let at = index * width; value.length < width; at++) value.push(values[at]);
    return value;
  };
  const value = valueAt(key);
  if (isStepped || property === 'visibility' || time <= times[key] || key === times.length - 1) return value;
  const next = valueAt(key + 1);
  const fraction = (time - times[key]) / (times[key + 1] - times[key]);
  if (property !== 'rotation') return value.map((from, at) => from + (next[at] - from) * fraction);
  const rotation = value as Quaternion;
  quat.normalize(rotation, quat.slerp(rotation, rotation, next as Quaternion, fraction));
  return rotation;
}
