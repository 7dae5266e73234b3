import { damaged } from '../../../../bytes/errors';
import { checkLimit } from '../../../../bytes/limits';
import { IDENTITY } from '../../../../model/scene/transforms';
import type { Motion, Track, Transform } from '../../../../model/shapes/scene';
import type { Warnings } from '../../common/warnings';
import type { Gr2Object } from '../objects';
import { readCurve } from './curves';
import type { Figure } from './figures';
import { toKeyFrames } from './key-frames';
import { agreement, trackNamesOf } from './source';
import { hasShear, isDiagonal, SHEAR_WARNING, toTransform } from './transforms';

const CURVES = [
  { property: 'translation', member: 'PositionCurve', dimension: 3 },
  { property: 'rotation', member: 'OrientationCurve', dimension: 4 },
  { property: 'scale', member: 'ScaleShearCurve', dimension: 9 },
] as const;
const MAX_SECONDS = 24 * 60 * 60;
const MAX_KEYS = 4_000_000;
const MAX_KNOTS = 100_000;

/** Turns animations into motions of the given figures. */
export class MotionReader {
  private keyCount = 0;

  constructor(
    private readonly figures: readonly Figure[],
    private readonly warnings: Warnings,
  ) {}

  /** Nothing for an animation that moves none of them. */
  read(animation: Gr2Object, name: string): Motion | undefined {
    const duration = animation.number('Duration');
    if (!(duration >= 0 && duration <= MAX_SECONDS)) throw damaged(`it claims to last ${duration} seconds`);
    const tracks: Track[] = [];
    for (const [figure, group] of this.assign(animation.list('TrackGroups'))) {
      // The root's track counts from the group's own placement, which need not be the model's.
      const placement = toTransform(group.transform('InitialPlacement'));
      tracks.push(...CURVES.map(({ property }) => constantTrack(figure.placement, property, placement, duration)));
      const byBone = new Map(group.list('TransformTracks').map((track) => [figure.bones.get(track.name), track]));
      for (const [bone, stored] of byBone) {
        if (bone === undefined) continue;
        checkLimit('the number of key frames', this.keyCount, MAX_KEYS);
        for (const curve of CURVES) {
          const read = (): Track => this.readTrack(stored, curve, figure.placement + 1 + bone, duration);
          const track = this.warnings.attempt(
            `in "${name}", the ${curve.property} of "${stored.name}" stays still`,
            read,
          );
          if (track) tracks.push(track);
        }
      }
    }
    return tracks.length > 0 ? { name, duration, tracks } : undefined;
  }

  /** A group moves the model of its name, or else the one whose bones it fits best. No model follows two. */
  private assign(groups: readonly Gr2Object[]): Map<Figure, Gr2Object> {
    const matches = groups.flatMap((group) => {
      const trackNames = trackNamesOf(group);
      group.memory.spend(this.figures.length);
      return this.figures
        .map((figure) => ({ figure, group, fit: agreement(figure.bones, trackNames) }))
        .filter(({ fit }) => fit > 0)
        .map((match) => ({ ...match, fit: match.fit + Number(match.figure.name === group.name) }));
    });
    const assigned = new Map<Figure, Gr2Object>();
    const taken = new Set<Gr2Object>();
    for (const { figure, group } of matches.sort((a, b) => b.fit - a.fit)) {
      if (assigned.has(figure) || taken.has(group)) continue;
      assigned.set(figure, group);
      taken.add(group);
    }
    return assigned;
  }

  private readTrack(stored: Gr2Object, kind: (typeof CURVES)[number], node: number, duration: number): Track {
    const { property, member, dimension } = kind;
    const curve = readCurve(stored.object(member), dimension);
    if (curve.knots.length === 0) return constantTrack(node, property, IDENTITY, duration);
    checkLimit('the number of knots in a curve', curve.knots.length, MAX_KNOTS);
    if (property === 'scale') {
      if (hasShear(curve.controls)) this.warnings.warn(SHEAR_WARNING);
      curve.controls = curve.controls.filter((_, index) => isDiagonal(index));
    }
    const keys = toKeyFrames(curve, duration);
    this.keyCount += keys.times.length;
    return { node, property, ...keys };
  }
}

function constantTrack(node: number, property: keyof Transform, transform: Transform, duration: number): Track {
  const curve = { degree: 0, knots: Float32Array.of(0), controls: Float32Array.from(transform[property]) };
  return { node, property, ...toKeyFrames(curve, duration) };
}
