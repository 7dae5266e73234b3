import { invalid } from '../../../bytes/errors';
import type { AssetContext, Decoded, Setting } from '../../../model/asset';
import { compareNaturally } from '../../../model/natural-order';
import { baseName, folderOf, withoutExtension } from '../../../model/paths';
import type { Animation, Clip } from '../../../model/shapes/animation';

/** The folders of the players' bodies and heads. Each has a folder for either sex, as that of the headgear has. */
const PARTS = [
  { id: 'body', label: 'Body', glob: '**/몸통/*.act' },
  { id: 'head', label: 'Head', glob: '**/머리통/*.act' },
];
const MAX_CHOICES = 2000;
const NONE = '';

const sexOf = (path: string): string => baseName(folderOf(path).slice(0, -1));

/** A headgear on the body and the head that the user chose among those of its sex. A body alone brings the first head. */
export async function asWorn(gear: Decoded<Animation>, context: AssetContext): Promise<Decoded<Animation>> {
  const { path, settings: chosen } = context;
  if (context.omitsSettings && !chosen.body && !chosen.head) return gear;
  const offered = await Promise.all(
    PARTS.map(async ({ glob }) =>
      (await context.findSiblings(glob, MAX_CHOICES))
        .filter((other) => sexOf(other) === sexOf(path))
        .sort(compareNaturally),
    ),
  );
  // Bodies and heads have the same actions as headgear.
  if (offered.flat().includes(path)) return gear;
  const values = [chosen.body ?? NONE, chosen.head ?? ((chosen.body && offered[1][0]) || NONE)];
  const settings = PARTS.flatMap(({ id, label }, index): Setting[] => {
    const paths = [...new Set([...offered[index], values[index]])].filter((other) => other !== NONE);
    const choices = paths.map((value) => ({ value, label: withoutExtension(baseName(value)) }));
    return choices.length > 0
      ? [{ id, label, value: values[index], choices: [{ value: NONE, label: 'None' }, ...choices] }]
      : [];
  });
  const parts: Animation[] = [];
  for (const value of values.filter((other) => other !== NONE)) {
    const part = await context.load(value, 'animation');
    if (!part) throw invalid(`${value} is not among the open files`);
    parts.push(part.shape);
  }
  const shape = parts.length > 0 ? assemble([...parts, gear.shape]) : gear.shape;
  return { ...gear, shape, settings: [...(gear.settings ?? []), ...settings] };
}

/** Lays each part over the one before, with its anchor on that of the first. */
function assemble(parts: readonly Animation[]): Animation {
  const firstImages = parts.map((_, index) =>
    parts.slice(0, index).reduce((sum, { images }) => sum + images.length, 0),
  );
  const actions = parts[parts.length - 1].actions.map(({ name, clips }, action) => ({
    name,
    clips: clips.map(({ direction }, side) => ({
      direction,
      ...assembleClip(
        parts.map((part) => part.actions[action]?.clips[side]),
        firstImages,
      ),
    })),
  }));
  return { images: parts.flatMap(({ images }) => images), actions };
}

/** An animated headgear has several frames for each of the body's, so each part is spread over the longest. */
function assembleClip(clips: readonly (Clip | undefined)[], firstImages: readonly number[]): Omit<Clip, 'direction'> {
  const count = Math.max(...clips.map((clip) => clip?.frames.length ?? 0));
  const frames = Array.from({ length: count }, (_, index) => {
    const shown = clips.map((clip) => clip?.frames[Math.floor((index * clip.frames.length) / count)]);
    const target = shown[0]?.anchor;
    const layers = shown.flatMap((frame, part) => {
      const [right, down] = target && frame?.anchor ? [target.x - frame.anchor.x, target.y - frame.anchor.y] : [0, 0];
      return (frame?.layers ?? []).map((layer) => ({
        ...layer,
        image: layer.image + firstImages[part],
        x: layer.x + right,
        y: layer.y + down,
      }));
    });
    return { layers, event: shown[0]?.event };
  });
  const longest = clips.find((clip) => clip?.frames.length === count);
  return { frames, frameDuration: longest?.frameDuration ?? 0 };
}
