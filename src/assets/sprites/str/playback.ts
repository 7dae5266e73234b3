import type { EffectKey, EffectLayer, LayerState } from './read';

const TextureMode = { byIndex: 1, once: 2, loop: 3, backwards: 4, bounce: 5 } as const;

export type ShownLayer = LayerState & Pick<EffectKey, 'blend'>;

/** A layer at a frame, or nothing while it does not show. */
export function layerAt({ keys, textures }: EffectLayer, frame: number): ShownLayer | undefined {
  const index = keys.findLastIndex((key) => !key.isRate && key.frame <= frame);
  const [key, next] = [keys[index], keys[index + 1]];
  if (!key || textures.length === 0) return undefined;
  const elapsed = frame - key.frame;
  // The final key lasts one frame.
  if (!next && elapsed >= 1) return undefined;
  const within = (texture: number): number => Math.max(0, Math.min(textures.length - 1, Math.floor(texture)));
  if (!next?.isRate) return { ...key, texture: within(key.texture) };
  const moved = (values: number[], rates: number[]): number[] => values.map((value, at) => value + rates[at] * elapsed);
  return {
    position: moved(key.position, next.position),
    corners: moved(key.corners, next.corners),
    colour: moved(key.colour, next.colour),
    angle: key.angle + next.angle * elapsed,
    texture: within(textureAt(key.texture, next, elapsed, textures.length)),
    blend: key.blend,
  };
}

function textureAt(first: number, rate: EffectKey, elapsed: number, count: number): number {
  const step = rate.texturesPerFrame * elapsed;
  const wrapped = (value: number, period: number): number => ((value % period) + period) % period;
  switch (rate.textureMode) {
    case TextureMode.byIndex:
      return first + rate.texture * elapsed;
    case TextureMode.once:
      return first + step;
    case TextureMode.loop:
      return wrapped(first + step, count);
    case TextureMode.backwards:
      return wrapped(first - step, count);
    case TextureMode.bounce:
      return count > 1 ? count - 1 - Math.abs(wrapped(Math.floor(first + step), 2 * (count - 1)) - (count - 1)) : 0;
    default:
      return first;
  }
}

/** The four corners on the screen, as x and y. */
export function cornersOf({ position: [x, y], corners, angle }: ShownLayer): [number, number][] {
  const [cosine, sine] = [Math.cos((angle * Math.PI) / 512), Math.sin((angle * Math.PI) / 512)];
  return [0, 1, 2, 3].map((corner) => {
    const [across, down] = [corners[corner], corners[corner + 4]];
    return [x + across * cosine - down * sine, y + across * sine + down * cosine];
  });
}
