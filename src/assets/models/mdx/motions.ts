import { IDENTITY } from '../../../model/scene/transforms';
import type { Motion, Scene, Track } from '../../../model/shapes/scene';
import type { Warnings } from '../common/warnings';
import type { CurveSampler, MdxCurve } from './curves';
import type { KeyTrack } from './key-track';
import type { Sequence } from './model';

/** A track of the file, and what it moves in the scene. A `visibility` comes from a track of alphas. */
export interface Channel extends Pick<Track, 'node' | 'property'> {
  keys: KeyTrack;
}

/** A track without keys in a sequence gets one with this value, so that no program keeps the last sequence's. */
const DEFAULTS = { ...IDENTITY, visibility: [1] };
/** How far a straight line may stray from a curve, in its own units. The error of a rotation or a scale grows along a limb. */
const TOLERANCE = { translation: 0.01, rotation: 0.0002, scale: 0.0002, visibility: Infinity };
const MS_PER_SECOND = 1000;
/** Keys that share a time are moved apart by at least this share of it, which 32-bit floats can still tell. */
const LEAST_STEP = 1e-6;

/** Sequences under names of their own, since some models repeat one. */
export function withDistinctNames(sequences: readonly Sequence[]): Sequence[] {
  const counts = new Map<string, number>();
  return sequences.map((sequence) => {
    const name = sequence.name.trim() || 'Sequence';
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return { ...sequence, name: count > 1 ? `${name} (${count})` : name };
  });
}

export function motionOf(
  sequence: Sequence,
  channels: readonly Channel[],
  scene: Scene,
  sampler: CurveSampler,
  warnings: Warnings,
): Motion {
  sampler.expectRoomFor(channels.length);
  const tracks = channels.flatMap((channel) => {
    const { name, translation } = scene.nodes[channel.node];
    const curve = warnings.attempt(`a track of "${name}" is left out`, () =>
      sampler.sample(channel.keys, sequence, TOLERANCE[channel.property]),
    );
    return (
      trackOf(
        channel,
        curve ?? { samples: [{ time: 0, value: DEFAULTS[channel.property] }], isStepped: true },
        translation,
      ) ?? []
    );
  });
  // A sequence in which nothing moves is still a pose to choose.
  if (tracks.length === 0)
    tracks.push({
      node: 0,
      property: 'translation',
      times: Float32Array.of(0),
      values: Float32Array.from(IDENTITY.translation),
    });
  return { name: sequence.name, duration: Math.max(1, sequence.end - sequence.start) / MS_PER_SECOND, tracks };
}

function trackOf({ node, property }: Channel, curve: MdxCurve, rest: readonly number[]): Track | undefined {
  const { isStepped, period } = curve;
  const [first] = curve.samples;
  // A part that fades in later must stay hidden until then, which takes a key at the start.
  const samples =
    property === 'visibility' && first.time > 0 ? [{ ...first, time: 0 }, ...curve.samples] : curve.samples;
  const times = new Float32Array(samples.length);
  samples.forEach(({ time }, key) => {
    times[key] = Math.max(time / MS_PER_SECOND, key === 0 ? 0 : (times[key - 1] + LEAST_STEP) * (1 + LEAST_STEP));
  });
  const values = samples.flatMap(({ value }, key) => {
    if (property === 'translation') return value.map((offset, axis) => rest[axis] + offset);
    if (property !== 'visibility') return value;
    // A part that fades in or out is shown for as long as that takes.
    const fadesIn = !isStepped && samples[key + 1]?.value[0] > 0;
    return value[0] > 0 || fadesIn ? 1 : 0;
  });
  if (property === 'visibility' && !values.includes(0)) return undefined;
  return {
    node,
    property,
    times,
    values: Float32Array.from(values),
    isStepped,
    period: period && period / MS_PER_SECOND,
  };
}
