import { foldPath } from '../../model/paths';
import { type Catalog, perCatalog } from '../stack/catalog';
import { inNaturalOrder } from './natural-order';

const SLASH = 0x2f;

/** A folder of the merged tree. It is split into its children, and sorted, only when somebody looks inside. */
export class Folder {
  /** Every file below it, at any depth. */
  readonly descendants: number[] = [];
  size = 0;
  private split?: { byKey: Map<string, Folder>; folders: Folder[]; files: number[] };
  private sortedFiles?: number[];

  constructor(
    private readonly catalog: Catalog,
    /** With its trailing slash, as its first file spells it; empty for the root. */
    readonly path: string,
    readonly name: string,
    readonly depth: number,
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

  add(file: number): void {
    this.descendants.push(file);
    this.size += Math.max(0, this.catalog.size(file));
  }

  /** A folder below this one by its path in any case. */
  find(path: string): Folder | undefined {
    const names = foldPath(path).split('/').slice(0, -1);
    return names.reduce<Folder | undefined>((folder, name) => folder?.children().byKey.get(name), this);
  }

  private children(): NonNullable<Folder['split']> {
    if (this.split) return this.split;
    const { catalog } = this;
    const byKey = new Map<string, Folder>();
    const bySpelling = new Map<string, Folder>();
    const files = [];
    for (const file of this.descendants) {
      const { text, starts } = catalog.pathsOfLayer(catalog.layerIndexOf(file));
      const entry = catalog.entryOf(file);
      const start = starts[entry] + this.path.length;
      const end = starts[entry + 1] - 1;
      let slash = start;
      while (slash < end && text.charCodeAt(slash) !== SLASH) slash++;
      if (slash === end) {
        files.push(file);
        continue;
      }
      const name = text.slice(start, slash);
      let folder = bySpelling.get(name);
      if (!folder) {
        folder = byKey.get(foldPath(name)) ?? new Folder(catalog, `${this.path}${name}/`, name, this.depth + 1);
        byKey.set(foldPath(name), folder);
        bySpelling.set(name, folder);
      }
      folder.add(file);
    }
    this.split = { byKey, files, folders: inNaturalOrder([...byKey.values()], ({ name }) => name) };
    return this.split;
  }
}

export const rootOf = perCatalog((catalog): Folder => {
  const root = new Folder(catalog, '', '', 0);
  for (const file of catalog.files) root.add(file);
  return root;
});
