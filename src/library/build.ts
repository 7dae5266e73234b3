import { inNaturalOrder } from '../model/natural-order';
import { withoutExtension } from '../model/paths';
import { saverOf } from '../workspace/edits/naming';
import { PathAllocator } from '../workspace/export/safe-paths';
import type { Layer } from '../workspace/stack/layer';
import { modsOf, targetModOf } from '../workspace/stack/mods';
import type { Stack } from '../workspace/stack/stack';
import { modKindOf } from './mod';

/** One archive of a build, or one loose file. */
export interface BuildPart {
  layer: Layer;
  /** Its path in the build. */
  place: string;
  /** For a loose file: its entry, and no variety. */
  entry?: number;
  variety: string;
  /** Set for a changed archive that is no part of the mod, such as the game's own after a deletion. */
  isOutside: boolean;
}

export interface BuildPlan {
  name: string;
  /** Whether the mod was started here, so that it can still be renamed. */
  isNew: boolean;
  parts: BuildPart[];
}

/** Every archive that has edits, whether it is switched on or not, and every folder of sources. The mod's come first. */
export async function planBuild(stack: Stack): Promise<BuildPlan> {
  const { modRules } = stack.game;
  const changed = stack.layers.filter(
    ({ edits, savedEdits, isSource, enabled }) => edits.count > 0 || savedEdits?.size || (isSource && enabled),
  );
  const mod =
    targetModOf(stack) ?? modsOf(stack).findLast(({ layers }) => changed.every((layer) => layers.includes(layer)));
  const isNew = mod?.layers.every((layer) => layer.mod && !layer.isSource) ?? false;
  // The game finds a mod by its database, so a new one is built even while it is empty.
  const placeOf = (layer: Layer): string => modRules?.placeOf(layer) ?? layer.name;
  const own = inNaturalOrder(mod?.layers ?? [], placeOf).filter(
    (layer) => changed.includes(layer) || (isNew && layer.original.records && changed.length > 0),
  );
  const places = new PathAllocator('anywhere');
  const parts: BuildPart[] = [];
  for (const layer of new Set([...own, ...changed])) {
    const { diskPaths, edits, savedEdits } = layer;
    if (diskPaths && !layer.isSource) {
      for (const entry of new Set([...edits.byEntry.keys(), ...(savedEdits?.keys() ?? [])]))
        parts.push({ layer, entry, place: places.claim(diskPaths[entry]), variety: '', isOutside: false });
      continue;
    }
    if (!layer.decoder.loadSaver) {
      const { variety, extension } = await modKindOf(stack);
      const name = layer.path.split('/').at(-2) ?? 'MyMod';
      parts.push({ layer, place: places.claim(`${name}.${extension}`), variety, isOutside: false });
      continue;
    }
    const isOutside = mod !== undefined && !mod.layers.includes(layer);
    const place = placeOf(layer);
    const variety = layer.variety ?? (await (await saverOf(layer)).varietyOf(layer.original, layer.name));
    parts.push({
      layer,
      place: places.claim(isOutside && modRules ? `outside the mod/${layer.path}` : place),
      variety,
      isOutside,
    });
  }
  const first = parts.at(0)?.place.split('/').at(-1) ?? 'mod';
  return { name: mod && (modRules || isNew) ? mod.name : withoutExtension(first), isNew, parts };
}
