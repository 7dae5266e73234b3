import type { Animation, Document, Node } from '@gltf-transform/core';
import { sampleTrack } from '../../../model/scene/tracks';
import type { Keys, Motion, Track } from '../../../model/shapes/scene';
import type { AddAccessor } from './accessors';

/** A repeated track stops after this many keys, so that a very short loop in a long motion cannot fill the memory. */
const MAX_REPEATED_KEYS = 4096;
/** The smallest step that keeps two 32-bit times apart, as a fraction of them. */
const TIME_STEP = 2 ** -22;

export function addMotions(
  document: Document,
  motions: readonly Motion[],
  nodes: readonly Node[],
  addAccessor: AddAccessor,
): void {
  for (const { name, duration, tracks } of motions) {
    // The instances of a model share their keys.
    const repeated = new Map<Track['values'], Map<string, Keys>>();
    const keysOf = (track: Track): Keys => {
      if (!track.period || track.period === duration || track.times.length === 1) return track;
      const byTiming = repeated.get(track.values) ?? new Map<string, Keys>();
      const timing = `${track.period} ${track.times}`;
      const keys = byTiming.get(timing) ?? repeat(track, track.period, duration);
      repeated.set(track.values, byTiming.set(timing, keys));
      return keys;
    };
    // It is made on demand, since glTF allows no empty animation.
    let animation: Animation | undefined;
    for (const track of tracks) {
      const { node, property, isStepped } = track;
      if (property === 'visibility') continue;
      const { times, values } = keysOf(track);
      const sampler = document
        .createAnimationSampler()
        .setInterpolation(isStepped ? 'STEP' : 'LINEAR')
        .setInput(addAccessor('SCALAR', times))
        .setOutput(addAccessor(property === 'rotation' ? 'VEC4' : 'VEC3', values));
      const channel = document
        .createAnimationChannel()
        .setSampler(sampler)
        .setTargetNode(nodes[node])
        .setTargetPath(property);
      animation ??= document.createAnimation(name);
      animation.addSampler(sampler).addChannel(channel);
    }
  }
}

/** A glTF track cannot loop by itself, so its keys are written out until the motion ends. */
function repeat(track: Track, period: number, duration: number): Keys {
  const times: number[] = [];
  const values: number[] = [];
  const once = { ...track, period: undefined };
  const ownTimes = [0, ...track.times.filter((time) => time > 0 && time < period), period];
  const maxKeys = Math.max(MAX_REPEATED_KEYS, ownTimes.length);
  for (let key = 0, isOver = false; !isOver && key < maxKeys; key++) {
    const start = Math.floor(key / ownTimes.length) * period;
    const time = Math.min(start + ownTimes[key % ownTimes.length], duration);
    // One round ends at the very time that the next begins, but times must rise.
    times.push(Math.max(time, (times.at(-1) ?? 0) * (1 + TIME_STEP)));
    isOver = time === duration;
    values.push(...sampleTrack(once, isOver ? time - start : ownTimes[key % ownTimes.length]));
  }
  return { times: Float32Array.from(times), values: Float32Array.from(values) };
}
