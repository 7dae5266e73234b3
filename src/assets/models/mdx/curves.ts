import { quat } from 'gl-matrix';
import { checkLimit } from '../../../bytes/limits';
import type { Quaternion } from '../../../model/shapes/scene';
import { expectFinite, normalise } from '../common/numbers';
import { Interpolation, type KeyTrack, type StoredKey } from './key-track';
import type { Sequence } from './model';

/** A key that straight lines join to its neighbours. `time` is in milliseconds from the start of the sequence. */
export interface Sample {
  time: number;
  value: number[];
}

export interface MdxCurve {
  /** Never empty. */
  samples: Sample[];
  isStepped: boolean;
  /** In milliseconds, for a track that follows a global sequence. */
  period?: number;
}

interface Key extends Sample {
  inTangent: number[];
  outTangent: number[];
}

const SHORTEST_PIECE_MS = 8;
const MAX_HALVINGS = 6;
/** Counts the keys that are looked at and the samples made. The largest real models take about a tenth of it. */
const MAX_WORK = 20_000_000;
const WORK_PER_SAMPLE = 20;

/** Cuts the part of a sequence out of tracks, and turns its curves into straight lines. */
export class CurveSampler {
  private work = 0;

  constructor(private readonly globalSequences: readonly number[]) {}

  /** Nothing where the track has no key in the sequence, so that the default applies. Without a `tolerance`, only the keys. */
  sample(track: KeyTrack | undefined, sequence: Sequence | undefined, tolerance = Infinity): MdxCurve | undefined {
    if (!track) return undefined;
    const period: number | undefined = this.globalSequences[track.globalSequence];
    const range = period === undefined ? sequence : { start: 0, end: period };
    if (!range) return undefined;
    const { count, interpolation } = track;
    const inRange: number[] = [];
    for (let key = 0; key < count; key++) {
      const time = track.timeOf(key);
      if (time >= range.start && time <= range.end) inRange.push(key);
    }
    if (inRange.length === 0 && period !== undefined && count > 0) inRange.push(0);
    this.spend(count + (inRange.length + 1) * WORK_PER_SAMPLE);
    if (inRange.length === 0) return undefined;

    const keys = inRange.map((key) => checkedKey(track.keyAt(key), range.start)).sort((a, b) => a.time - b.time);
    const samples: Sample[] = [keys[0]];
    for (const [index, to] of keys.entries()) {
      if (index === 0) continue;
      if (interpolation > Interpolation.linear) this.addPieces(samples, keys[index - 1], to, interpolation, tolerance);
      else samples.push(to);
    }
    return { samples, isStepped: interpolation === Interpolation.step, period: period || undefined };
  }

  /** Refuses a model whose sequences and tracks multiply to too much. */
  expectRoomFor(trackCount: number): void {
    this.spend(trackCount * WORK_PER_SAMPLE);
  }

  /** Halves the curve between two keys until each piece is nearly straight. */
  private addPieces(samples: Sample[], from: Key, to: Key, interpolation: number, tolerance: number): void {
    const at = (time: number): number[] => curveAt(from, to, (time - from.time) / (to.time - from.time), interpolation);
    const addPiece = (start: Sample, end: Sample, halvings: number): void => {
      this.spend(WORK_PER_SAMPLE);
      const length = end.time - start.time;
      // An S-shaped curve crosses the line in its middle, so it is measured on both sides of that.
      const strays = (share: number): boolean =>
        gap(at(start.time + length * share), lineAt(start.value, end.value, share)) > tolerance;
      if (halvings === MAX_HALVINGS || length < 2 * SHORTEST_PIECE_MS || !(strays(0.3) || strays(0.7)))
        return void samples.push(end);
      const time = start.time + length / 2;
      const middle = { time, value: at(time) };
      addPiece(start, middle, halvings + 1);
      addPiece(middle, end, halvings + 1);
    };
    addPiece(from, to, 0);
  }

  private spend(work: number): void {
    this.work += work;
    checkLimit('the work of sampling the animations', this.work, MAX_WORK);
  }
}

const isRotation = (value: readonly number[]): boolean => value.length === 4;

function checkedKey({ time, value, inTangent = value, outTangent = value }: StoredKey, start: number): Key {
  for (const numbers of [value, inTangent, outTangent]) {
    expectFinite('a key', numbers);
    if (isRotation(numbers)) normalise(numbers, 0, 4);
  }
  return { time: Math.max(0, time - start), value, inTangent, outTangent };
}

function lineAt(from: number[], to: number[], share: number): number[] {
  if (!isRotation(from)) return from.map((number, axis) => number + (to[axis] - number) * share);
  return quat.slerp([0, 0, 0, 0], from as Quaternion, to as Quaternion, share) as Quaternion;
}

function curveAt(from: Key, to: Key, s: number, interpolation: number): number[] {
  const [a, o, i, b] = [from.value, from.outTangent, to.inTangent, to.value];
  if (isRotation(a)) {
    const rotation = lineAt(lineAt(a, b, s), lineAt(o, i, s), 2 * s * (1 - s));
    normalise(rotation, 0, 4);
    return rotation;
  }
  const r = 1 - s;
  const [wa, wo, wi, wb] =
    interpolation === Interpolation.hermite
      ? [r * r * (1 + 2 * s), s * r * r, -s * s * r, s * s * (3 - 2 * s)]
      : [r * r * r, 3 * s * r * r, 3 * s * s * r, s * s * s];
  return a.map((_, axis) => wa * a[axis] + wo * o[axis] + wi * i[axis] + wb * b[axis]);
}

/** A quaternion and its negative are the same rotation. */
function gap(a: number[], b: number[]): number {
  const largest = (sign: number): number =>
    a.reduce((most, number, axis) => Math.max(most, Math.abs(number - sign * b[axis])), 0);
  return isRotation(a) ? Math.min(largest(1), largest(-1)) : largest(1);
}
