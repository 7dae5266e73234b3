import type { Bytes } from '../../bytes/arrays';
import type { Game } from '../../model/game';
import { Queue } from '../queue';
import { Catalog } from './catalog';
import type { Layer, Unopened } from './layer';
import { mayBeSamePath } from './layer';
import { qualifyNamesakes } from './namesakes';

/** The archives of one game or version. Later layers win. */
export class Stack {
  layers: Layer[] = [];
  /** Goes up with each change, so that the page knows when what it shows is stale. */
  revision = 0;
  /** Goes up only with a new catalog, and not when labels or locks come to light. Costly results go by this. */
  catalogRevision = 0;
  readonly orderFiles = new Map<string, Bytes>();
  /** The archives that belong here but could not be opened, by path. Nothing that they hold is in the catalog. */
  readonly unopened = new Map<string, Unopened>();
  /** Searches for missing names run one at a time. */
  readonly recovering = new Queue();
  /** The name of the mod that the user has chosen for edits, or `false` to edit each file in its own archive. */
  chosenMod?: string | false;
  private orderedByHand = false;
  private current?: Catalog;

  constructor(
    readonly id: number,
    public game: Game,
    /** Whether further archives of its game join it unasked. */
    public takesMore: boolean,
  ) {}

  /** The id of the sample that it was opened from. */
  get sample(): string | undefined {
    return this.layers.find(({ input }) => input.sample)?.input.sample;
  }

  get catalog(): Catalog {
    this.current ??= new Catalog(
      this.layers.filter((layer) => layer.enabled),
      [...this.unopened.values()],
    );
    return this.current;
  }

  /** The file that describes it, if the stack is a map. */
  get mapSummary(): number | undefined {
    const { mapRules } = this.game;
    return mapRules && this.catalog.find(mapRules.summary);
  }

  /** Call after any change to the layers. */
  changed(): void {
    qualifyNamesakes(this.layers);
    this.current = undefined;
    this.revision++;
    this.catalogRevision++;
  }

  /** Names the files of one of its catalogs. The first names that are given stay. */
  setLabels(catalog: Catalog, labels: ReadonlyMap<number, string>): void {
    if (catalog.labels) return;
    catalog.labels = labels;
    this.revision++;
  }

  /** Adds layers where the game would load them, or on top once the user has chosen an order. Returns warnings. */
  add(added: readonly Layer[]): string[] {
    for (const { path } of added) this.forgetUnopened(path);
    // What was started here for a mod stays on top.
    const started = this.layers.filter(({ mod }) => mod);
    const opened = this.layers.filter(({ mod }) => !mod);
    const kept = this.orderedByHand ? opened : [];
    const movable = this.orderedByHand ? added : [...opened, ...added];
    const { layers, warnings } = this.game.arrange(movable, this.orderFiles);
    const arranged = layers.map(({ found, enabled, offReason, group, mount = '' }) =>
      Object.assign(found as Layer, { enabled, offReason, group, mount }),
    );
    this.layers = [...kept, ...arranged, ...started];
    this.changed();
    return warnings;
  }

  addUnopened(archive: Unopened): void {
    this.unopened.set(archive.input.path, archive);
    this.changed();
  }

  private forgetUnopened(opened: string): void {
    for (const path of this.unopened.keys()) if (mayBeSamePath(path, opened)) this.unopened.delete(path);
  }

  /** The game's rule applies again, since the user has handed over the file that states it. */
  addOrderFile(path: string, bytes: Bytes): void {
    this.orderFiles.set(path, bytes);
    this.orderedByHand = false;
  }

  /** Puts a layer at `position`, counted from the bottom. It need not have been in this stack. */
  place(layer: Layer, position = this.layers.length): void {
    this.layers = this.layers.filter((other) => other !== layer).toSpliced(position, 0, layer);
    this.orderedByHand = true;
    this.changed();
  }

  /** Puts a new archive of a mod above the layer `below`, or on top. The game's rule goes on ordering the others. */
  addToMod(layer: Layer, below?: Layer): void {
    layer.group = below?.group ?? layer.mod;
    this.layers = this.layers.toSpliced(below ? this.layers.indexOf(below) + 1 : this.layers.length, 0, layer);
    this.changed();
  }

  setEnabled(layer: Layer, enabled: boolean): void {
    layer.enabled = enabled;
    layer.offReason = undefined;
    this.orderedByHand = true;
    this.changed();
  }

  /** What the user has chosen for the old layer holds for the fresh one. */
  replace(old: Layer, fresh: Layer): void {
    Object.assign(fresh, {
      enabled: old.enabled,
      offReason: old.offReason,
      group: old.group,
      mount: old.mount,
      chosenCodePage: old.chosenCodePage,
    });
    if (old.codePage !== old.original.codePage) fresh.codePage = old.codePage;
    this.layers = this.layers.map((layer) => (layer === old ? fresh : layer));
    this.forgetUnopened(fresh.path);
    this.changed();
  }

  remove(layer: Layer): void {
    this.layers = this.layers.filter((other) => other !== layer);
    this.changed();
  }
}
