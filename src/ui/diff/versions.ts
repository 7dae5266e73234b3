import type { LayerView, StackView } from '../../library/page/views';
import { extensionOf, folderOf } from '../../model/paths';
import type { Both } from '../../workspace/diff/change';

/** A version as the user picks it: one archive, one stack or, for the old one, what lies under the new archive. */
export type Version = `layer ${number}` | `stack ${number}` | 'under';

export const layerVersion = ({ id }: LayerView): Version => `layer ${id}`;

/** A stack of one archive is offered as that archive. */
export const stackVersion = ({ id, layers }: StackView): Version =>
  layers.length === 1 ? layerVersion(layers[0]) : `stack ${id}`;

const enabledIds = (layers: readonly LayerView[]): number[] => layers.flatMap(({ id, enabled }) => (enabled ? id : []));

/** A version that has been closed has no layers. */
function layersOf(stacks: readonly StackView[], version: Version): number[] {
  const layer = stacks.flatMap(({ layers }) => layers).find((open) => layerVersion(open) === version);
  return layer ? [layer.id] : enabledIds(stacks.find((stack) => stackVersion(stack) === version)?.layers ?? []);
}

export function layersUnder(stacks: readonly StackView[], version: Version): number[] {
  return stacks.flatMap(({ layers }) => {
    const position = layers.findIndex((layer) => layerVersion(layer) === version);
    return enabledIds(layers.slice(0, Math.max(0, position)));
  });
}

/** The layers of both versions, unless one of them has none. */
export function resolve(stacks: readonly StackView[], versions: Both<Version>): Both<number[]> | undefined {
  const isOverlay = versions.before === 'under';
  const before = isOverlay ? layersUnder(stacks, versions.after) : layersOf(stacks, versions.before);
  const after = layersOf(stacks, versions.after);
  if (before.length === 0 || after.length === 0) return undefined;
  return { before, after: isOverlay ? [...before, ...after] : after };
}

/** What the user most likely opened these archives to compare, with the later files as the new version. */
export function likelyVersions(stacks: readonly StackView[], shown: StackView): Both<Version> | undefined {
  const versions = likelyPair(stacks, shown);
  if (!versions || versions.before === 'under') return versions;
  const open = stacks.flatMap(({ layers }) => layers);
  // A version without a date gives NaN, which leaves the order of opening.
  const dateOf = (version: Version): number =>
    Math.max(...layersOf(stacks, version).map((layer) => open.find(({ id }) => id === layer)?.modifiedAt ?? NaN));
  const { before, after } = versions;
  return dateOf(before) > dateOf(after) ? { before: after, after: before } : versions;
}

function likelyPair(stacks: readonly StackView[], shown: StackView): Both<Version> | undefined {
  const twin = stacks.findLast((stack) => stack !== shown && stack.game === shown.game);
  if (twin) return bothStacks(twin, shown);
  if (shown.layers.length === 1) {
    const other = stacks.findLast((stack) => stack !== shown);
    return other && bothStacks(other, shown);
  }
  const { layers } = shown;
  const alike = layers.flatMap((upper, position) => {
    const lower = layers.slice(0, position).findLast(({ name }) => extensionOf(name) === extensionOf(upper.name));
    return lower ? { lower, upper, size: lower.entryCount + upper.entryCount } : [];
  });
  const largest = alike.toSorted((a, b) => a.size - b.size).at(-1);
  // Archives that came in a game's folder are its layers, not versions of each other.
  const areVersions = largest && (!folderOf(largest.upper.location) || largest.lower.name === largest.upper.name);
  return {
    before: areVersions ? layerVersion(largest.lower) : 'under',
    after: layerVersion(largest?.upper ?? layers[layers.length - 1]),
  };
}

const bothStacks = (one: StackView, other: StackView): Both<Version> =>
  one.id < other.id ? { before: stackVersion(one), after: stackVersion(other) } : bothStacks(other, one);
