import { invalid } from '../../bytes/errors';
import { inNaturalOrder } from '../../model/natural-order';
import { foldPath } from '../../model/paths';
import { plural } from '../../model/wording';
import { Draft } from '../edits/draft';
import { Catalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';
import type { Change, Comparison } from './change';

/** A change for each edited entry, shown or shadowed. No content is read. */
export function listEdits(stack: Stack): Comparison {
  const layers = stack.layers.filter(({ enabled, edits }) => enabled || edits.count > 0);
  const catalogs = { before: new Catalog(layers.map((layer) => layer.unedited())), after: new Catalog(layers) };
  const changes = layers.flatMap(({ edits, original }, index) =>
    Array.from(edits.byEntry, ([entry, { name, content, removed }]): Change => {
      const before = catalogs.before.bases[index] + entry;
      const after = catalogs.after.bases[index] + entry;
      const place = { path: catalogs.after.path(after), variant: catalogs.after.variant(after) || undefined };
      if (entry >= original.entries.count) {
        // A file that was copied into a mod is shown against the one that it replaces.
        const replaced = catalogs.after.shadowedBy(after) === undefined ? undefined : catalogs.before.find(place.path);
        const isCopy = replaced !== undefined && catalogs.before.layerIndexOf(replaced) < index;
        return isCopy ? { kind: 'changed', ...place, before: replaced, after } : { kind: 'added', ...place, after };
      }
      if (removed) return { kind: 'removed', ...place, before };
      return {
        kind: content ? 'changed' : 'moved',
        ...place,
        before,
        after,
        movedFrom: name && catalogs.before.path(before),
      };
    }),
  );
  const shown = changes.filter(({ after }) => after !== undefined && catalogs.after.isShown(after));
  return {
    catalogs,
    changes: inNaturalOrder(changes, ({ path }) => path),
    unchanged: catalogs.after.files.length - shown.length,
  };
}

/** Takes back some of what `listEdits` found, as one step of Undo. */
export function revertEdits(workspace: Workspace, stack: Stack, { catalogs, changes }: Comparison): void {
  const draft = new Draft(workspace, stack);
  const keyOf = (layer: Layer, path: string, variant = ''): string => `${layer.id} ${variant}/${foldPath(path)}`;
  const reverted = new Set(changes.map(({ after }) => after));
  const staying = listEdits(stack).changes.filter(
    ({ after, kind, movedFrom }) => !reverted.has(after) && (kind === 'added' || movedFrom),
  );
  const taken = new Set(
    staying.map(({ after, path, variant }) => keyOf(catalogs.after.layerOf(after as number), path, variant)),
  );
  for (const { before, after, path, movedFrom = path, variant } of changes) {
    const [catalog, file] = after === undefined ? [catalogs.before, before as number] : [catalogs.after, after];
    const layer = catalogs.after.layers[catalog.layerIndexOf(file)];
    if (before !== undefined && taken.has(keyOf(layer, movedFrom, variant))) {
      throw invalid(`another file has taken the path ${movedFrom}. Revert or rename that one first`);
    }
    draft.revert(layer, catalog.entryOf(file));
  }
  draft.commit(`Revert ${changes.length === 1 ? changes[0].path : plural(changes.length, 'change')}`);
}
