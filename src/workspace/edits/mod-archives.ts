import { invalid } from '../../bytes/errors';
import { UNWATCHED } from '../../model/job';
import { extensionOf, foldPath } from '../../model/paths';
import type { Host } from '../host';
import { emptyLayer } from '../open/empty-layer';
import { loadKinds } from '../open/varieties';
import type { Catalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';
import { type Mod, pathInMod, targetModOf } from '../stack/mods';
import type { Stack } from '../stack/stack';

/** Makes an empty archive a part of a mod. It appears under the same folder as the game's archive in its place. */
export function joinMod(layer: Layer, mod: string, { game, layers }: Stack): Layer {
  const place = game.modRules?.placeOf(layer).toLowerCase();
  const namesake = layers.findLast((other) => place && game.modRules?.placeOf(other).toLowerCase() === place);
  const mount = namesake?.mount ?? game.arrange([layer], new Map()).layers[0].mount ?? '';
  return Object.assign(layer, { mod, mount });
}

/** Decides which archive takes each edit of a draft, and starts those that the mod does not have yet. */
export class ModArchives {
  private readonly mod?: Mod;
  private readonly catalog: Catalog;
  /** By their place in lower case. They join the stack only when the draft is committed. */
  private readonly started = new Map<string, Layer>();

  constructor(
    private readonly stack: Stack,
    private readonly host: Host,
  ) {
    this.catalog = stack.catalog;
    // A lone archive takes all edits itself, and gets no others beside it.
    const isLone = stack.layers.length === 1 && !stack.layers[0].mod && !stack.layers[0].path.includes('/');
    this.mod = isLone ? undefined : targetModOf(stack);
  }

  /** The database that takes new records. */
  get database(): Layer | undefined {
    const isDatabase = ({ original }: Layer): boolean => original.records !== undefined;
    return this.mod?.layers.findLast(isDatabase) ?? this.catalog.layers.findLast(isDatabase);
  }

  get takesFiles(): boolean {
    return this.mod !== undefined || this.catalog.layers.some(({ original }) => !original.records);
  }

  /** The archive that takes a new file. */
  async forNewFile(path: string): Promise<Layer> {
    const { mod, catalog } = this;
    const fits = ({ original, decoder, mount }: Layer): boolean =>
      decoder.loadSaver !== undefined && !original.records && foldPath(path).startsWith(foldPath(mount));
    const rules = mod && this.stack.game.modRules;
    const own = (mod?.layers ?? catalog.layers).filter(fits);
    let layer = own.at(-1);
    if (rules) {
      const mounted = catalog.layers.findLast((other) => other.mount && fits(other));
      const place = mounted ? rules.placeOf(mounted) : rules.archiveFor(path);
      layer = own.findLast(({ mount }) => mount) ?? own.findLast((other) => !other.mod || !place);
      if (!layer && place) layer = await this.archiveAt(place);
      if (!layer)
        throw invalid(`${path} needs a folder, such as items/, which names the archive that the game looks in`);
    }
    if (!layer) throw invalid(`none of the open archives can hold ${path}: it needs one for files`);
    return layer;
  }

  /** The archive of the mod that gets a copy of what is edited in `layer`. There is none where `layer` itself is edited. */
  async forCopiesFrom(layer: Layer): Promise<Layer | undefined> {
    const { mod, catalog } = this;
    const isAbove = (other: Layer): boolean => catalog.layers.indexOf(other) > catalog.layers.indexOf(layer);
    if (!mod || mod.layers.includes(layer) || !mod.layers.some(isAbove)) return undefined;
    const rules = this.stack.game.modRules;
    if (!rules) return mod.layers[0];
    const target = layer.original.records ? this.database : await this.archiveAt(rules.placeOf(layer), layer.mount);
    return target && (isAbove(target) || !catalog.layers.includes(target)) ? target : undefined;
  }

  /** Refuses to copy a hidden file into `target`, since that would replace the one that wins. */
  checkWins(file: number, target: Layer): void {
    const { catalog } = this;
    if (!catalog.isShown(file)) {
      const winner = catalog.layerOf(catalog.copiesOf(file)[0]);
      throw invalid(
        `${winner.name} hides this copy of ${catalog.path(file)}, and edits go to ${target.name}. Edit the copy that wins`,
      );
    }
  }

  /** Adds the started archives that have got an entry to the stack. */
  commit(isUsed: (layer: Layer) => boolean): void {
    for (const layer of this.started.values()) if (isUsed(layer)) this.stack.addToMod(layer, this.mod?.layers.at(-1));
  }

  private async archiveAt(place: string, mount?: string): Promise<Layer> {
    const { stack, started } = this;
    const { name, layers } = this.mod as Mod;
    const key = place.toLowerCase();
    const isThere = (layer: Layer): boolean =>
      stack.game.modRules?.placeOf(layer).toLowerCase() === key && (mount ?? layer.mount) === layer.mount;
    let layer = layers.findLast(isThere) ?? started.get(key);
    if (layer) return layer;
    const kind = (await loadKinds()).find(
      ({ variety }) => variety.game === stack.game.id && variety.extensions.includes(extensionOf(place)),
    );
    if (!kind) throw invalid(`${name} cannot have an archive named ${place}`);
    layer = joinMod(await emptyLayer(pathInMod(name, place), kind.variety.id, this.host, UNWATCHED), name, stack);
    layer.mount = mount ?? layer.mount;
    started.set(key, layer);
    return layer;
  }
}
