import { loose } from '../../archives/loose';
import type { SourceSpec } from '../../bytes/source';
import type { ArchiveTraits, AssetContext, Reference } from '../../model/asset';
import type { Catalog } from '../stack/catalog';
import type { Item, Origin } from '../stack/item';
import { globFiles } from '../tree/filter';
import { gameOfStack, resolverOf } from './resolve';
import { traitsOf } from './traits';

/** A file as plain data, from which any thread can read it. */
export interface LocatedFile {
  path: string;
  traits: ArchiveTraits;
  origin: Origin;
  item: Item;
}

/** What a decoder can ask about the files around its own. A pool task asks through callbacks, so all of it is plain data. */
export interface Lookups extends Pick<AssetContext, 'findSiblings' | 'companions'> {
  /** The id of the game whose rules say where references lead. */
  game(): Promise<string | undefined>;
  resolve(reference: Reference, from: string, gamePaths: readonly string[]): Promise<string | undefined>;
  locate(path: string): Promise<LocatedFile | undefined>;
}

export const lookupsOf = (catalog: Catalog): Lookups => ({
  game: async () => gameOfStack(catalog)?.id,
  resolve: async (...question) => resolverOf(catalog)(...question),
  findSiblings: async (glob, limit) => catalog.paths((await globFiles(catalog, glob)).slice(0, limit)),
  companions: async () =>
    catalog.layers.flatMap(({ isCompanion }, index) => (isCompanion ? catalog.path(catalog.bases[index]) : [])),
  async locate(path) {
    const file = catalog.find(path);
    return file === undefined ? undefined : locateFile(catalog, file);
  },
});

/** Looks in `second` for what `first` does not have. */
export const withFallback = (first: Lookups, second: Lookups): Lookups => ({
  companions: first.companions,
  game: first.game,
  resolve: async (...question) => (await first.resolve(...question)) ?? second.resolve(...question),
  locate: async (path) => (await first.locate(path)) ?? second.locate(path),
  findSiblings: async (glob, limit) =>
    [...(await first.findSiblings(glob, limit)), ...(await second.findSiblings(glob, limit))].slice(0, limit),
});

export const locateFile = (catalog: Catalog, file: number): LocatedFile => ({
  path: catalog.path(file),
  traits: traitsOf(catalog, file),
  origin: catalog.layerOf(file).origin,
  item: catalog.item(file),
});

/** A file that lies in no archive. */
export const locateLoose = (path: string, source: SourceSpec): LocatedFile => ({
  path,
  traits: { codePage: 'utf-8' },
  origin: { decoder: loose.id, source, shared: undefined },
  item: { plan: { offset: 0, length: source.size, size: source.size } },
});
