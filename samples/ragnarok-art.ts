import type { Bytes } from '../src/bytes/arrays';
import { type ActLayer, actFile, bmpFile, gatFile, palFile, type SprImage, sprFile } from './asset-files';
import { colourOf, hills, raster } from './drawing';

const SHADES = 253;
/** After the transparent index come the shades of the body, dark to light, and then these. */
const [OUTLINE, WHITE] = [SHADES + 1, SHADES + 2];
const MAGENTA = 0xff00ff;

const shadesOf = (hue: number): number[][] => [
  ...Array.from({ length: SHADES }, (_, shade) => colourOf(hue, 0.28 + (0.55 * shade) / SHADES)),
  colourOf(hue, 0.12),
  [255, 255, 255],
];

export const dyeFile = (hue: number): Bytes => palFile(...shadesOf(hue));

/** The index at a point of a ball of radius 1 that is lit from the upper left. */
function ball(x: number, y: number): number {
  const distance = Math.hypot(x, y);
  if (distance > 0.9) return distance > 1 ? 0 : OUTLINE;
  const fromLight = Math.hypot(x + 0.35, y + 0.45);
  return fromLight < 0.12 ? WHITE : Math.max(1, Math.round(SHADES * (1 - fromLight / 1.5)));
}

/** A jelly seen from five directions, south to north by the west, and its shadow. */
export function jellySprite(hue: number): Bytes {
  const [width, height] = [48, 40];
  const views = [0, 1, 2, 3, 4].map((direction): SprImage => {
    const eyes = [-0.35, 0.35]
      .map((apart) => (-direction * Math.PI) / 4.6 + apart)
      .filter((angle) => Math.cos(angle) > 0.3);
    const indices = raster(width, height, (x, y) =>
      eyes.some((angle) => Math.hypot((x - Math.sin(angle) * 0.8) * 1.8, y - 0.1) < 0.16)
        ? OUTLINE
        : ball(x * (1.08 - y * 0.16), y),
    );
    // In a sprite, index 0 is followed by the length of its run.
    return [width, height, indices.flatMap((index) => (index ? [index] : [0, 1]))];
  });
  const shadow = raster(width, 14, (x, y) => [Math.max(0, 1 - Math.hypot(x, y) ** 2) * 120, 0, 0, 0]).flat();
  return sprFile(views, [[width, 14, shadow]], dyeFile(hue));
}

/** Idle, walk, attack, hurt and die: the jelly's layer as `time` runs from 0 to 1. */
const MOTIONS: ((time: number, ahead: number) => ActLayer)[] = [
  (time) => ({ scale: 1 + 0.05 * Math.sin(time * 2 * Math.PI) }),
  (time) => ({ y: -18 - 16 * Math.sin(time * Math.PI) }),
  (time, ahead) => ({ x: ahead * 22 * Math.sin(time * Math.PI), degrees: ahead * 25 * Math.sin(time * Math.PI) }),
  (time) => ({ x: 4 * Math.sin(time * 4 * Math.PI), tint: [255, 110 + 145 * time, 110 + 145 * time, 255] }),
  (time) => ({ scale: 1 + time / 2, tint: [255, 255, 255, 255 * (1 - time)] }),
];

export function jellyAnimation(): Bytes {
  const frameCount = 8;
  const clips = MOTIONS.flatMap((motion) =>
    [0, 1, 2, 3, 4, 3, 2, 1].map((image, direction) =>
      Array.from({ length: frameCount }, (_, frame) => [
        { type: 1 },
        {
          image,
          mirror: Number(direction > 4),
          y: -18,
          ...motion(frame / frameCount, -Math.sin((direction * Math.PI) / 4)),
        },
      ]),
    ),
  );
  return actFile(clips, 3);
}

/** Each gives the palette index at a point of an icon. */
export const ICONS: Record<string, (x: number, y: number) => number> = {
  Potion: (x, y) =>
    ball(x / 0.7, (y - 0.28) / 0.68) || (Math.abs(x) < 0.24 && y > -0.9 && y < 0 ? (y < -0.66 ? OUTLINE : SHADES) : 0),
  Gem: (x, y) => {
    const edge = Math.abs(x) / 0.8 + Math.abs(y) / 0.98;
    return edge > 0.86 ? Number(edge < 1) * OUTLINE : 130 - 42 * Math.sign(x) - 63 * Math.sign(y);
  },
  Ring: (x, y) => ball(x / 0.36, (y + 0.55) / 0.36) || ball((Math.hypot(x, y - 0.2) - 0.58) / 0.2, y * 0.4),
};

export function iconFile(kind: string, hue: number): Bytes {
  const side = 24;
  const palette = [MAGENTA, ...shadesOf(hue).map(([red, green, blue]) => (red << 16) | (green << 8) | blue)];
  return bmpFile(
    side,
    side,
    8,
    raster(side, side, (x, y) => ICONS[kind](x, -y)),
    palette,
  );
}

/** A valley with ponds, cliffs and a wall of rock around it. */
export function valleyMap(): Bytes {
  const side = 96;
  const [walkable, blocked, water, cliff] = [0, 1, 3, 5];
  const cells = raster(side, side, (x, y): [number, number] => {
    const height = hills(x, y) + 2.2 * Math.max(Math.abs(x), Math.abs(y)) ** 6;
    return [-20 * height, height > 0.9 ? blocked : height > 0.7 ? cliff : height < -0.4 ? water : walkable];
  });
  return gatFile(side, cells);
}
