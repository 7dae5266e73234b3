import type { Bytes } from '../src/bytes/arrays';
import { texFile } from './asset-files';
import { colourOf, raster } from './drawing';

const SIDE = 64;
const PIXEL = 2 / SIDE;
const OUTLINE = 0.035;

/** How far a point lies inside. `along` runs from the lower left to the upper right, and `across` at right angles. */
type Shape = (along: number, across: number) => number;
type Material = 'steel' | 'gold' | 'wood' | 'gem';
type Drawing = [Material, Shape][];

const disc =
  (centre: number, radius: number, aside = 0): Shape =>
  (along, across) =>
    radius - Math.hypot(along - centre, across - aside);
const bar =
  (from: number, to: number, halfWidth: number): Shape =>
  (along, across) =>
    Math.min(along - from, to - along, halfWidth - Math.abs(across));
const blade =
  (from: number, to: number, halfWidth: number): Shape =>
  (along, across) =>
    Math.min(along - from, Math.min(halfWidth, (to - along) * 0.45) - Math.abs(across));
const star =
  (centre: number, radius: number, points: number, depth: number): Shape =>
  (along, across) =>
    disc(centre, radius - depth * Math.abs(Math.sin((Math.atan2(across, along - centre) * points) / 2)))(along, across);
const without =
  (shape: Shape, ...holes: Shape[]): Shape =>
  (along, across) =>
    Math.min(shape(along, across), ...holes.map((hole) => -hole(along, across)));

const hilted = (end: number, guard: number, tip: number, halfWidth: number): Drawing => [
  ['steel', blade(guard, tip, halfWidth)],
  ['wood', bar(end, guard, 0.07)],
  ['gold', bar(guard - 0.08, guard + 0.08, 0.36)],
  ['gold', disc(end, 0.13)],
  ['gem', disc(guard, 0.11)],
];
const hafted = (...head: Drawing): Drawing => [['wood', bar(-1, 0.7, 0.07)], ['gold', disc(-0.96, 0.11)], ...head];

/** Each from back to front. */
const DRAWINGS = {
  sword: hilted(-0.98, -0.52, 1.2, 0.15),
  dagger: hilted(-0.72, -0.26, 0.9, 0.17),
  axe: hafted(['steel', without(disc(0.38, 0.62), disc(0.95, 0.44), disc(-0.19, 0.44))], ['gem', disc(0.38, 0.13)]),
  mace: hafted(['steel', star(0.48, 0.5, 8, 0.2)], ['gem', disc(0.48, 0.15)]),
  scepter: hafted(['gold', without(disc(0.5, 0.42), disc(0.64, 0.36))], ['gem', disc(0.62, 0.24)]),
  relic: [
    ['gold', star(0, 0.86, 8, 0.28)],
    ['steel', disc(0, 0.48)],
    ['gem', disc(0, 0.32)],
  ],
  skill: [
    ['steel', without(disc(0, 0.7), disc(0, 0.56))],
    ['gem', star(0, 0.92, 12, 0.42)],
    ['steel', disc(0, 0.2)],
  ],
} satisfies Record<string, Drawing>;

export type Motif = keyof typeof DRAWINGS;

const clamp = (value: number): number => Math.max(0, Math.min(1, value));

/** An icon in each of `hues`: the motif is traced once, and only tinted for each. */
export function iconFiles(motif: Motif, hues: readonly number[]): Bytes[] {
  const traced = raster(SIDE, SIDE, (x, y) => {
    const [along, across] = [(x - y) * Math.SQRT1_2, (x + y) * Math.SQRT1_2];
    const depths = DRAWINGS[motif].map(([, shape]) => shape(along, across));
    const front = depths.findLastIndex((depth) => depth > 0);
    const corner = Math.hypot(Math.max(0, Math.abs(x) - 0.8), Math.max(0, Math.abs(y) - 0.8));
    return {
      material: front < 0 ? undefined : DRAWINGS[motif][front][0],
      light:
        front < 0
          ? 0.08 + 0.26 * Math.exp(5 * Math.max(...depths)) * clamp(-Math.max(...depths) / OUTLINE)
          : (0.25 + 0.75 * clamp(depths[front] / OUTLINE)) * (0.6 - 0.12 * Math.tanh(across / PIXEL) + 0.1 * along),
      alpha: 255 * clamp((0.2 - corner) / PIXEL + 0.5),
    };
  });
  return hues.map((hue) => {
    const paints = { steel: [hue, 0.25, 1.25], gold: [42, 0.7, 0.95], wood: [24, 0.45, 0.6], gem: [hue, 0.95, 1.05] };
    const pixels = new Uint8Array(traced.length * 4);
    traced.forEach(({ material, light, alpha }, pixel) => {
      const [tint, saturation, shine] = material ? paints[material] : [hue, 0.6, 1];
      pixels.set([...colourOf(tint, clamp(light * shine), saturation).reverse(), alpha], pixel * 4);
    });
    return texFile([{ width: SIDE, height: SIDE, data: pixels }]);
  });
}
