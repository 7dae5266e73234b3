import type { Track } from '../../../../model/shapes/scene';
import { normalise } from '../../common/numbers';
import type { Curve } from './curves';

/** How far the line between two keys may stray from the curve, unless that takes more keys than `MAX_RATE`. */
const TOLERANCE = 1e-5;
/** In keys a second. */
const MAX_RATE = 120;
const MAX_KEYS_PER_SPAN = 32;
/** Where a curve jumps, the line to the new value takes this long. */
const JUMP_SECONDS = 1e-4;
const QUATERNION_SIZE = 4;

/** Follows a curve of at least one control with straight lines, from 0 to `duration`. */
export function toKeyFrames(curve: Curve, duration: number): Pick<Track, 'times' | 'values'> {
  const { knots, controls } = curve;
  const size = controls.length / knots.length;
  if (size === QUATERNION_SIZE) alignQuaternions(controls);
  const times: number[] = [];
  const values: number[] = [];
  const add = (time: number, value: readonly number[]): void => {
    const stored = Math.fround(time);
    if (times.length > 0 && stored <= times[times.length - 1]) return;
    times.push(stored);
    values.push(...value);
  };
  let latest = valueAt(curve, size, 0, knots[0]);
  for (let span = 1; span < knots.length; span++) {
    const [start, end] = [Math.max(0, knots[span - 1]), Math.min(duration, knots[span])];
    if (end <= start) continue;
    const [first, middle, last] = [start, (start + end) / 2, end].map((time) => valueAt(curve, size, span, time));
    if (times.length === 0) {
      add(0, first);
      add(start, first);
    } else if (distance(latest, first, first) > TOLERANCE) add(start + JUMP_SECONDS, first);
    // A parabola's distance from its chords falls with the square of their number.
    const wanted = Math.sqrt(distance(middle, first, last) / TOLERANCE);
    const steps = Math.ceil(Math.min(wanted, (end - start) * MAX_RATE, MAX_KEYS_PER_SPAN));
    for (let step = 1; step < steps; step++) {
      const time = start + ((end - start) * step) / steps;
      add(time, valueAt(curve, size, span, time));
    }
    add(end, last);
    latest = last;
  }
  add(0, latest);
  add(duration, latest);
  return { times: new Float32Array(times), values: new Float32Array(values) };
}

/** From `point` to the middle between `a` and `b`, along the axis where it is farthest. */
function distance(point: readonly number[], a: readonly number[], b: readonly number[]): number {
  return point.reduce((largest, value, part) => Math.max(largest, Math.abs(value - (a[part] + b[part]) / 2)), 0);
}

/** A quaternion and its negative are the same turn, but a blend of the two is none. */
function alignQuaternions(controls: Float32Array): void {
  for (let start = QUATERNION_SIZE; start < controls.length; start += QUATERNION_SIZE) {
    let agreement = 0;
    for (let at = start; at < start + QUATERNION_SIZE; at++) agreement += controls[at] * controls[at - QUATERNION_SIZE];
    if (agreement < 0) for (let at = start; at < start + QUATERNION_SIZE; at++) controls[at] *= -1;
  }
}

/** De Boor's algorithm, on the span that ends at the knot `span`. Past either end, knots and controls repeat. */
function valueAt({ degree, knots, controls }: Curve, size: number, span: number, time: number): number[] {
  const clamp = (index: number): number => Math.max(0, Math.min(knots.length - 1, index));
  const points: number[] = [];
  for (let back = 0; back <= degree; back++) {
    for (let part = 0; part < size; part++) points.push(controls[clamp(span - back) * size + part]);
  }
  for (let reach = degree; reach > 0; reach--) {
    for (let back = 0; back < reach; back++) {
      const from = knots[clamp(span - back - 1)];
      const length = knots[clamp(span - back - 1 + reach)] - from;
      const share = length > 0 ? Math.max(0, Math.min(1, (time - from) / length)) : 0;
      for (let at = back * size; at < (back + 1) * size; at++) {
        points[at] = points[at + size] + (points[at] - points[at + size]) * share;
      }
    }
  }
  points.length = size;
  if (size === QUATERNION_SIZE) normalise(points, 0, size);
  return points;
}
