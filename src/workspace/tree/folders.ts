import { foldPath } from '../../model/paths';
import { type Catalog, perCatalog } from '../stack/catalog';
import { inNaturalOrder } from './natural-order';

const SLASH = 0x2f;

interface Children {
  /** By folded name. */
  byKey: Map<string, Folder>;
  folders: Folder[];
  files: Uint32Array;
}

/** A folder of the merged tree. It is split into its children, and sorted, only when somebody looks inside. */
export class Folder {
  private split?: Children;
  private sortedFiles?: number[];
  private totalSize?: number;

  constructor(
    private readonly catalog: Catalog,
    /** With its trailing slash, as its first file spells it; empty for the root. */
    readonly path: string,
    readonly name: string,
    readonly depth: number,
    /** Every file below it, at any depth, in ascending order. */
    readonly descendants: Uint32Array,
  ) {}

  get folders(): readonly Folder[] {
    return this.children().folders;
  }

  /** Those directly in it. */
  get files(): readonly number[] {
    this.sortedFiles ??= inNaturalOrder(this.children().files, (file) =>
      this.catalog.path(file).slice(this.path.length),
    );
    return this.sortedFiles;
  }

  get childCount(): number {
    const { folders, files } = this.children();
    return folders.length + files.length;
  }

  get size(): number {
    this.totalSize ??= this.catalog.totalSize(this.descendants);
    return this.totalSize;
  }

  /** A folder below this one by its path in any case. */
  find(path: string): Folder | undefined {
    const names = foldPath(path).split('/').slice(0, -1);
    return names.reduce<Folder | undefined>((folder, name) => folder?.children().byKey.get(name), this);
  }

  private children(): Children {
    if (this.split) return this.split;
    const { names, groups } = groupByNextName(this.catalog, this.descendants, this.path.length);
    const [files, ...members] = gather(this.descendants, groups, names.length + 1);
    const folders = names.map(
      (name, index) => new Folder(this.catalog, `${this.path}${name}/`, name, this.depth + 1, members[index]),
    );
    const byKey = new Map(folders.map((folder) => [foldPath(folder.name), folder]));
    this.split = { byKey, files, folders: inNaturalOrder(folders, ({ name }) => name) };
    return this.split;
  }
}

/** For each file, 0 if its path has no slash after `skipped` characters, or else 1 + the index of that folder's name. */
function groupByNextName(
  catalog: Catalog,
  files: Uint32Array,
  skipped: number,
): { names: string[]; groups: Uint32Array } {
  const names: string[] = [];
  const groups = new Uint32Array(files.length);
  const groupOfName = new Map<string, number>();
  const groupFor = (name: string): number => {
    const key = foldPath(name);
    const group = groupOfName.get(key) ?? names.push(name);
    groupOfName.set(key, group).set(name, group);
    return group;
  };

  for (let index = 0; index < files.length; ) {
    const layer = catalog.layerIndexOf(files[index]);
    const { text, starts } = catalog.pathsOfLayer(layer);
    const base = catalog.bases[layer];
    const limit = catalog.bases[layer + 1];
    // Neighbours are mostly in one folder, which then needs no lookup.
    let lastStart = 0;
    let lastLength = -1;
    let lastGroup = 0;
    for (; index < files.length && files[index] < limit; index++) {
      const start = starts[files[index] - base] + skipped;
      const end = starts[files[index] - base + 1] - 1;
      let at = start;
      let isSame = true;
      for (let code = 0; at < end && (code = text.charCodeAt(at)) !== SLASH; at++) {
        isSame &&= code === text.charCodeAt(lastStart + at - start);
      }
      if (at === end) continue;
      if (!isSame || at - start !== lastLength) {
        const name = text.slice(start, at);
        lastGroup = groupOfName.get(name) ?? groupFor(name);
        lastStart = start;
        lastLength = at - start;
      }
      groups[index] = lastGroup;
    }
  }
  return { names, groups };
}

/** The files of each group, in their order. */
function gather(files: Uint32Array, groups: Uint32Array, groupCount: number): Uint32Array[] {
  const ends = new Uint32Array(groupCount + 1);
  for (let index = 0; index < groups.length; index++) ends[groups[index] + 1]++;
  for (let group = 0; group < groupCount; group++) ends[group + 1] += ends[group];
  const gathered = new Uint32Array(files.length);
  for (let index = 0; index < files.length; index++) gathered[ends[groups[index]]++] = files[index];
  return Array.from({ length: groupCount }, (_, group) =>
    gathered.subarray(group > 0 ? ends[group - 1] : 0, ends[group]),
  );
}

export const rootOf = perCatalog((catalog) => new Folder(catalog, '', '', 0, catalog.files));
