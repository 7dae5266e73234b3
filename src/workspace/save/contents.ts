import { Mark } from '../../model/entries';
import { Catalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';

/** A file to save, or a path to save a deletion of. */
export interface Member {
  catalog: Catalog;
  file: number;
  isDeleted?: boolean;
}

/** What goes into a new archive. */
export interface Contents {
  /** Set for a new edition of this one archive. */
  base?: Layer;
  members: Member[];
}

/** One archive with its edits. Nothing is left out, not even what a higher layer hides. */
export function wholeArchive(base: Layer): Contents {
  const catalog = new Catalog([base]);
  const files = Array.from({ length: catalog.count }, (_, file) => file);
  return {
    base,
    members: files.filter((file) => !(catalog.marks(file) & Mark.removed)).map((file) => ({ catalog, file })),
  };
}

/** What the merged tree shows. */
export function mergedStack(catalog: Catalog): Contents {
  const files = Array.from(catalog.files).filter((file) => !(catalog.marks(file) & (Mark.deletion | Mark.decoy)));
  return { members: files.map((file) => ({ catalog, file })) };
}

/** What turns `before` into `after` when laid over it. */
export function patchOf(before: Catalog, gone: readonly number[], after: Catalog, present: Iterable<number>): Contents {
  const deletions = gone.filter((file) => after.find(before.path(file)) === undefined);
  return {
    members: [
      ...Array.from(present, (file) => ({ catalog: after, file })),
      ...deletions.map((file) => ({ catalog: before, file, isDeleted: true })),
    ],
  };
}

/** The edits of a stack, as a patch for the archives on disk. */
export function editsOf(after: Catalog): Contents {
  const before = new Catalog(after.layers.map((layer) => layer.unedited()));
  const present = new Set<number>();
  const gone: number[] = [];
  after.layers.forEach(({ edits, original }, index) => {
    for (const [entry, { name, removed }] of edits.byEntry) {
      if (after.isShown(after.bases[index] + entry)) present.add(after.bases[index] + entry);
      const was = before.bases[index] + entry;
      if (entry >= original.entries.count || !(name || removed) || !before.isShown(was)) continue;
      gone.push(was);
      // A lower layer's copy may show where this one was.
      const uncovered = after.find(before.path(was));
      if (uncovered !== undefined) present.add(uncovered);
    }
  });
  return patchOf(
    before,
    gone,
    after,
    [...present].sort((a, b) => a - b),
  );
}
