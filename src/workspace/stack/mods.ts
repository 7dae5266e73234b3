import type { Layer } from './layer';
import type { Stack } from './stack';

/** The archives that are made and shipped together. */
export interface Mod {
  name: string;
  /** From the bottom up. */
  layers: Layer[];
}

/** The mods among a stack's enabled archives, from the bottom up. */
export function modsOf({ game: { modRules }, layers }: Stack): Mod[] {
  const editable = layers.filter(({ enabled, decoder }) => enabled && decoder.loadSaver);
  const opened = editable.filter(({ mod }) => !mod);
  const names = modRules?.namesOf(opened) ?? opened.map(({ path }) => path);
  const mods = new Map<string, Layer[]>();
  for (const layer of editable) {
    const name = layer.mod ?? names[opened.indexOf(layer)];
    if (name) mods.set(name, [...(mods.get(name) ?? []), layer]);
  }
  const topOf = ({ layers }: Mod): number => editable.indexOf(layers[layers.length - 1]);
  return Array.from(mods, ([name, layers]) => ({ name, layers }))
    .filter(({ layers }) => !modRules || layers.some(({ original }) => original.records))
    .sort((a, b) => topOf(a) - topOf(b));
}

/** The mod that a stack's edits go into. Without one, each file is edited in its own archive. */
export function targetModOf(stack: Stack): Mod | undefined {
  if (stack.chosenMod === false) return undefined;
  const mods = modsOf(stack);
  return mods.find(({ name }) => name === stack.chosenMod) ?? mods.at(-1);
}

/** The path of an archive that is started for a mod. Kept edits store it, and find their mod again by it. */
export const pathInMod = (mod: string, place: string): string => `mods/${mod}/${place}`;

export function parseModPath(path: string): { mod: string; place: string } | undefined {
  const [, mod, place] = /^mods\/([^/]+)\/(.+)$/.exec(path) ?? [];
  return mod ? { mod, place } : undefined;
}
