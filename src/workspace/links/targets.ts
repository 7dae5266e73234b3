import { foldPath, withoutExtension } from '../../model/paths';
import type { Link } from '../../model/record-rules';
import { type Catalog, perCatalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';

type Resource = NonNullable<Link['resource']>;

const mountsOf = perCatalog((catalog) => new Set(['', ...catalog.layers.map(({ mount }) => mount)]));

const wordsInName = (name: string): string => ` ${withoutExtension(foldPath(name)).replace(/[^a-z\d]+/g, ' ')} `;

/** Whether a layer passes for a resource's archive. A copy named "mod_Items (2).arc" does. */
const isArchiveOf = (layer: Layer, { archive, mount }: Resource): boolean =>
  !layer.archive.records &&
  (layer.mount ? layer.mount === mount : wordsInName(layer.name).includes(wordsInName(archive)));

/** The file that a link leads to. A resource is also found in an archive that was renamed, or came by itself. */
export function findTarget(catalog: Catalog, { path, resource }: Link): number | undefined {
  const exact = catalog.find(path);
  if (!resource) return exact;
  const mounts = mountsOf(catalog);
  const elsewhere = [...(mounts.has(resource.mount) ? [''] : mounts)].map((mount) =>
    catalog.find(mount + resource.entry),
  );
  const copies = [exact, ...elsewhere]
    .flatMap((file) => (file === undefined ? [] : [file, ...catalog.copiesOf(file)]))
    .sort((a, b) => catalog.layerIndexOf(b) - catalog.layerIndexOf(a));
  return copies.find((file) => isArchiveOf(catalog.layerOf(file), resource)) ?? copies[0];
}

/** For a link without a target: the archive to add, if none like it is open. Otherwise the link dangles. */
export const unopenedArchiveOf = (catalog: Catalog, { resource }: Link): string | undefined =>
  resource && !catalog.layers.some((layer) => isArchiveOf(layer, resource)) ? resource.archive : undefined;
