import { inKeyOrder, inNaturalOrder } from '../../model/natural-order';
import { foldPath } from '../../model/paths';
import { type Catalog, perCatalog } from '../stack/catalog';
import { type Group, splitFolder } from './split-folder';

interface Children {
  /** By folded name. */
  byKey: Map<string, Folder>;
  folders: Folder[];
  own: Group;
}

/** A folder of the merged tree. It is split into its children, and sorted, only when somebody looks inside. */
export class Folder {
  private split?: Children;
  private sortedFiles?: number[];

  constructor(
    private readonly catalog: Catalog,
    /** With its trailing slash, as its first file spells it; empty for the root. */
    readonly path: string,
    readonly name: string,
    readonly depth: number,
    /** Every file below it, at any depth, in ascending order. */
    readonly descendants: Uint32Array,
    private readonly knownSize?: number,
  ) {}

  get folders(): readonly Folder[] {
    return this.children().folders;
  }

  /** Those directly in it. */
  get files(): readonly number[] {
    const { catalog } = this;
    this.sortedFiles ??= inKeyOrder(this.children().own.files, (file) =>
      catalog.pathsOfLayer(catalog.layerIndexOf(file)).nameKeyAt(catalog.entryOf(file)),
    );
    return this.sortedFiles;
  }

  /** The same in no useful order, which costs no sorting. */
  get unsortedFiles(): Uint32Array {
    return this.children().own.files;
  }

  get childCount(): number {
    const { folders, own } = this.children();
    return folders.length + own.files.length;
  }

  get size(): number {
    return this.knownSize ?? this.folders.reduce((sum, { size }) => sum + size, this.children().own.size);
  }

  /** A folder below this one by its path in any case. */
  find(path: string): Folder | undefined {
    const names = foldPath(path).split('/').slice(0, -1);
    return names.reduce<Folder | undefined>((folder, name) => folder?.children().byKey.get(name), this);
  }

  private children(): Children {
    if (this.split) return this.split;
    const { catalog, path, depth } = this;
    const { own, folders: groups } = splitFolder(catalog, this.descendants, depth);
    const folders = groups.map(
      ({ name, files, size }) => new Folder(catalog, `${path}${name}/`, name, depth + 1, files, size),
    );
    const byKey = new Map(folders.map((folder) => [foldPath(folder.name), folder]));
    this.split = { byKey, own, folders: inNaturalOrder(folders, ({ name }) => name) };
    return this.split;
  }
}

export const rootOf = perCatalog((catalog) => new Folder(catalog, '', '', 0, catalog.files));
