import { Mark } from '../../model/entries';
import { plural } from '../../model/wording';
import { type Comparison, newFilesOf } from '../diff/change';
import { Catalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';

/** A file to save, or a path to save a deletion of. */
export interface FileToSave {
  catalog: Catalog;
  file: number;
  isDeleted?: boolean;
}

/** What goes into a new archive. */
export interface SaveContents {
  /** Set when one whole archive is saved with its edits. */
  base?: Layer;
  members: FileToSave[];
  /** The layers whose edits are all included in the save. */
  savedLayers?: readonly Layer[];
  /** Messages for the user about files that were left out or included. */
  notes?: string[];
}

/** One archive with its edits. Nothing is left out, not even what a higher layer hides. */
export function wholeArchive(base: Layer): SaveContents {
  const catalog = new Catalog([base]);
  const files = Array.from({ length: catalog.count }, (_, file) => file);
  return {
    base,
    savedLayers: [base],
    members: files.filter((file) => !(catalog.marks(file) & Mark.removed)).map((file) => ({ catalog, file })),
  };
}

/** What the merged tree shows. */
export function mergedStack(catalog: Catalog): SaveContents {
  const files = Array.from(catalog.files).filter((file) => !(catalog.marks(file) & (Mark.deletion | Mark.decoy)));
  return {
    members: files.map((file) => ({ catalog, file })),
    ...leavingOut(catalog, hiddenEdits(catalog), 'since a higher layer hides what was edited'),
  };
}

/** The files that were added, replaced or renamed and that a higher layer hides, those of the highest layer first. */
const hiddenEdits = (catalog: Catalog): number[] =>
  catalog.layers
    .flatMap(({ edits }, index) =>
      [...edits.byEntry].flatMap(([entry, { removed }]) => (removed ? [] : catalog.bases[index] + entry)),
    )
    .filter((file) => !catalog.isShown(file))
    .reverse();

/** Accounts for edited files that stay out of a save. */
function leavingOut(
  catalog: Catalog,
  files: readonly number[],
  reason: string,
): Required<Pick<SaveContents, 'savedLayers' | 'notes'>> {
  const unsaved = new Set(files.map((file) => catalog.layerOf(file)));
  const names = Array.from(unsaved, ({ name }) => name).join(', ');
  return {
    savedLayers: catalog.layers.filter((layer) => !unsaved.has(layer)),
    notes:
      files.length > 0
        ? [
            `${plural(files.length, 'edit')} of ${names} left out, ${reason}. Save the whole archive to keep all its edits`,
          ]
        : [],
  };
}

/** The files and deletions of a patch that turns `before` into `after`. */
export function patchOf(
  before: Catalog,
  gone: readonly number[],
  after: Catalog,
  present: Iterable<number>,
): SaveContents {
  const deletions = gone.filter((file) => after.find(before.path(file)) === undefined);
  return {
    members: [
      ...Array.from(present, (file) => ({ catalog: after, file })),
      ...deletions.map((file) => ({ catalog: before, file, isDeleted: true })),
    ],
  };
}

/** The patch that turns the old version of a comparison into the new one. */
export function changesOf({ catalogs, changes }: Comparison): SaveContents {
  const gone = changes.flatMap(({ kind, before }) =>
    kind === 'removed' || kind === 'moved' ? (before as number) : [],
  );
  return patchOf(catalogs.before, gone, catalogs.after, newFilesOf(changes));
}

/** The edits of a stack, as a patch for the archives on disk. */
export function editsOf(after: Catalog): SaveContents {
  const before = new Catalog(after.layers.map((layer) => layer.unedited()));
  const present = new Set<number>();
  const gone: number[] = [];
  const leftOut = new Set<number>();
  after.layers.forEach(({ edits, original }, index) => {
    for (const [entry, { name, removed }] of edits.byEntry) {
      if (after.isShown(after.bases[index] + entry)) present.add(after.bases[index] + entry);
      const was = before.bases[index] + entry;
      if (entry >= original.entries.count || !(name || removed)) continue;
      if (!before.isShown(was)) {
        // A deletion in the patch would remove the higher layer's copy too.
        const winner = after.find(before.path(was));
        if (winner !== undefined && after.layerIndexOf(winner) > index) leftOut.add(after.bases[index] + entry);
        continue;
      }
      gone.push(was);
      // A lower layer's copy may show where this one was.
      const uncovered = after.find(before.path(was));
      if (uncovered !== undefined) present.add(uncovered);
    }
  });
  let hiddenCount = 0;
  for (const file of hiddenEdits(after)) {
    const isTaken = after
      .copiesOf(file)
      .some((copy) => present.has(copy) && after.layerOf(copy) !== after.layerOf(file));
    if (isTaken) leftOut.add(file);
    else {
      present.add(file);
      hiddenCount++;
    }
  }
  const { members } = patchOf(
    before,
    gone,
    after,
    [...present].sort((a, b) => a - b),
  );
  const { savedLayers, notes } = leavingOut(after, [...leftOut], 'since a higher layer has the same path');
  if (hiddenCount > 0) notes.push(`it includes ${plural(hiddenCount, 'edit')} that a higher layer hides in the tree`);
  return { members, savedLayers, notes };
}
