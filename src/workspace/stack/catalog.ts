import type { Bytes } from '../../bytes/arrays';
import { type ByteStrings, byteStringAt } from '../../bytes/byte-strings';
import { invalid } from '../../bytes/errors';
import { Mark, UNKNOWN_SIZE } from '../../model/entries';
import { foldPath, SPELLINGS, type Spelling } from '../../model/paths';
import type { Item } from './item';
import type { Layer, Unopened } from './layer';
import { type Chains, keptKeys, linkCopies, NO_FILE } from './merge';
import type { PathList } from './path-list';

/** A file for as long as its archive is open, whatever happens to its path or its stack. */
export interface FileRef {
  layer: number;
  entry: number;
}

/** In entries. */
const LARGE_LAYER = 2048;

/**
 * A stack's enabled layers as one list, as they were when it was made.
 * A *file* here is a number that runs through the entries of all layers, bottom first.
 */
export class Catalog {
  /** What the merged tree shows: each path's winner. */
  readonly files: Uint32Array;
  /** The first file of each layer, and one past the last. */
  readonly bases: number[] = [0];
  /** Names for people, such as an item's name in the game, by file. The tree shows them and the filter finds them. */
  labels?: ReadonlyMap<number, string>;
  private readonly names: ByteStrings[];
  private readonly pathLists: PathList[] = [];
  private readonly layerIndexes: Uint16Array;
  private readonly chains?: Chains;
  private pathIndex?: { small: Map<string, number>; largeLayers: number[] };

  constructor(
    readonly layers: readonly Layer[],
    /** The archives whose files should be here too, but which could not be opened. */
    readonly unopened: readonly Unopened[] = [],
  ) {
    for (const { archive } of layers) this.bases.push(this.count + archive.entries.count);
    this.layerIndexes = new Uint16Array(this.count);
    for (let index = 1; index < layers.length; index++) {
      this.layerIndexes.fill(index, this.bases[index], this.bases[index + 1]);
    }

    const archives = layers.map(({ archive }) => archive);
    const identities = archives.map((archive, index) =>
      layers.length > 1 ? archive.names?.identify(archives.slice(0, index)) : undefined,
    );
    this.names = archives.map((archive, index) => identities[index]?.names ?? archive.entries.names);
    if (layers.length > 1) {
      this.chains = linkCopies(
        layers.map(({ archive, mount }, index) => ({
          keys: identities[index]?.keys ?? keptKeys(this.names[index], archive.codePage, mount),
          marks: archive.entries.marks,
        })),
      );
    }

    const files = new Uint32Array(this.count);
    let shown = 0;
    // An unmarked entry of a lone layer is shown without further questions.
    const loneMarks = layers.length === 1 ? archives[0].entries.marks : undefined;
    for (let file = 0; file < files.length; file++)
      if (loneMarks?.[file] === 0 || this.isShown(file)) files[shown++] = file;
    this.files = files.subarray(0, shown);
  }

  /** Of all entries, shadowed ones and deletions included. */
  get count(): number {
    return this.bases[this.bases.length - 1];
  }

  layerIndexOf(file: number): number {
    return this.layerIndexes[file];
  }

  layerOf(file: number): Layer {
    return this.layers[this.layerIndexes[file]];
  }

  entryOf(file: number): number {
    return file - this.bases[this.layerIndexes[file]];
  }

  refOf(file: number): FileRef {
    return { layer: this.layerOf(file).id, entry: this.entryOf(file) };
  }

  fileOf({ layer, entry }: FileRef): number {
    const index = this.layers.findIndex(({ id }) => id === layer);
    if (index < 0) throw invalid('the archive that holds this file is closed or switched off');
    return this.bases[index] + entry;
  }

  pathsOfLayer(index: number): PathList {
    this.pathLists[index] ??= this.layers[index].decode(this.names[index]);
    return this.pathLists[index];
  }

  /** As the tree shows it. A spelling applies to archives with Korean names only. */
  path(file: number, spelling?: Spelling): string {
    const index = this.layerIndexes[file];
    return this.pathsOfLayer(index).at(this.entryOf(file), this.codePageFor(index, spelling));
  }

  /** The same for many files. */
  paths(files: readonly number[], spelling?: Spelling): string[] {
    const paths: string[] = [];
    while (paths.length < files.length) {
      const index = this.layerIndexes[files[paths.length]];
      let end = paths.length;
      while (end < files.length && this.layerIndexes[files[end]] === index) end++;
      const entries = new Uint32Array(files.slice(paths.length, end).map((file) => this.entryOf(file)));
      for (const path of this.pathsOfLayer(index).atEach(entries, this.codePageFor(index, spelling))) paths.push(path);
    }
    return paths;
  }

  private codePageFor(index: number, spelling?: Spelling): string | undefined {
    return spelling && this.layers[index].archive.codePage === SPELLINGS.korean ? SPELLINGS[spelling] : undefined;
  }

  /** Much quicker than folding `path`, once the layer has been searched. */
  foldedPath(file: number): string {
    return this.pathsOfLayer(this.layerIndexes[file]).foldedAt(this.entryOf(file));
  }

  rawName(file: number): Bytes {
    return byteStringAt(this.names[this.layerIndexes[file]], this.entryOf(file));
  }

  /** `UNKNOWN_SIZE` for what has to be decoded to be measured. */
  size(file: number): number {
    return this.isPatched(file) ? UNKNOWN_SIZE : this.layerOf(file).archive.entries.sizes[this.entryOf(file)];
  }

  /** Of those whose size is known. */
  totalSize(files: ArrayLike<number>): number {
    const { bases, layerIndexes } = this;
    const sizes = this.layers.map(({ archive }) => archive.entries.sizes);
    let total = 0;
    for (let index = 0; index < files.length; index++) {
      const layer = layerIndexes[files[index]];
      total += Math.max(0, sizes[layer][files[index] - bases[layer]]);
    }
    return total;
  }

  storedSize(file: number): number {
    return this.layerOf(file).archive.entries.storedSizes[this.entryOf(file)];
  }

  marks(file: number): number {
    return this.layerOf(file).archive.entries.marks[this.entryOf(file)];
  }

  variant(file: number): string {
    return this.layerOf(file).archive.variant?.(this.entryOf(file)) ?? '';
  }

  /** Within one layer nothing is hidden, so a name that stands twice in the winning layer is shown twice. */
  isShown(file: number): boolean {
    if (this.chains && this.layerIndexes[this.chains.top[file]] !== this.layerIndexes[file]) return false;
    if (this.marks(file) & Mark.removed) return false;
    if (!(this.marks(file) & Mark.deletion)) return true;
    return !this.chains && this.layerOf(file).archive.listsDeletions === true;
  }

  /** Every entry that is the same file to the game, the winner first. */
  copiesOf(file: number): number[] {
    if (!this.chains) return [file];
    const copies = [];
    for (let copy = this.chains.top[file]; copy !== NO_FILE; copy = this.chains.below[copy]) copies.push(copy);
    return copies;
  }

  /** The copy that `file` replaces, patches or deletes. */
  shadowedBy(file: number): number | undefined {
    if (!this.chains) return undefined;
    let copy = this.chains.below[file];
    while (copy !== NO_FILE && this.layerIndexes[copy] === this.layerIndexes[file]) copy = this.chains.below[copy];
    return copy === NO_FILE ? undefined : copy;
  }

  /** The shown file at a path in any case and with either slash; of several, the one that best owns the name. */
  find(path: string): number | undefined {
    const folded = foldPath(path);
    this.pathIndex ??= this.indexPaths();
    let best = this.pathIndex.small.get(folded);
    for (const index of this.pathIndex.largeLayers) {
      for (const entry of this.pathsOfLayer(index).entriesAt(folded)) {
        if (this.isShown(this.bases[index] + entry)) best = this.betterOwner(best, this.bases[index] + entry);
      }
    }
    return best;
  }

  /** A large layer keeps an index of its own, which outlasts an edit. The small ones share one, since there may be hundreds. */
  private indexPaths(): NonNullable<Catalog['pathIndex']> {
    const [small, largeLayers] = [new Map<string, number>(), [] as number[]];
    for (let index = 0; index < this.layers.length; index++) {
      const [start, end] = [this.bases[index], this.bases[index + 1]];
      if (end - start > LARGE_LAYER) {
        largeLayers.push(index);
        continue;
      }
      for (let file = start; file < end; file++) {
        const folded = this.foldedPath(file);
        if (this.isShown(file)) small.set(folded, this.betterOwner(small.get(folded), file));
      }
    }
    return { small, largeLayers };
  }

  private betterOwner(known: number | undefined, file: number): number {
    if (known === undefined) return file;
    if (this.isSecondary(known) === this.isSecondary(file)) return Math.min(known, file);
    return this.isSecondary(known) ? file : known;
  }

  /** Whether another entry of the same path has the better right to it. */
  isSecondary(file: number): boolean {
    return (this.marks(file) & Mark.decoy) !== 0 || this.variant(file) !== '';
  }

  /** All that a worker needs, beside the layer's origin, to decode a file. */
  item(file: number): Item {
    const plan = this.layerOf(file).archive.plan(this.entryOf(file));
    if (!this.isPatched(file)) return { plan };
    const base = this.shadowedBy(file);
    if (base === undefined || this.marks(base) & Mark.deletion) return { plan, patches: {} };
    return { plan, patches: { base: { origin: this.layerOf(base).origin, item: this.item(base) } } };
  }

  /** In the bottom layer there is nothing to patch, and the patch itself is the content. */
  isPatched(file: number): boolean {
    return this.layerIndexes[file] > 0 && (this.marks(file) & Mark.patch) !== 0;
  }
}

/** Caches what `derive` makes of a catalog for as long as that catalog is current. */
export function perCatalog<T>(derive: (catalog: Catalog) => T): (catalog: Catalog) => T {
  const cache = new WeakMap<Catalog, T>();
  return (catalog) => {
    if (!cache.has(catalog)) cache.set(catalog, derive(catalog));
    return cache.get(catalog) as T;
  };
}
