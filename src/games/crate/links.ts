import { foldPath, withoutExtension } from '../../model/paths';
import type { LayeredFiles, RecordLink } from '../../model/record-rules';

type Resource = NonNullable<RecordLink['resource']>;

const RECORD = /^records\/|\.dbr$/;
/** The first folder names the archive, except that expansions and templates lie one folder down. */
const RESOURCE = /^((?:xpack\d*\/|database\/)?([^/]+)\/)(.+\.[a-z][a-z\d]{1,3})$/;
/** Equations divide with slashes too, but no file name on Windows has these. */
const NOT_IN_PATHS = /[*?<>|"]/;

export function parseLink(value: string): RecordLink | undefined {
  const path = foldPath(value.trim());
  if (NOT_IN_PATHS.test(path)) return undefined;
  if (RECORD.test(path)) return { path };
  const [, mount, archive, entry] = RESOURCE.exec(path) ?? [];
  return entry ? { path, resource: { archive: `${archive}.arc`, mount, entry } } : undefined;
}

const wordsInName = (name: string): string => ` ${withoutExtension(foldPath(name)).replace(/[^a-z\d]+/g, ' ')} `;

/** Whether a layer counts as a resource's archive. A copy named "mod_Items (2).arc" does. */
const isArchiveOf = (layer: LayeredFiles['layers'][number], { archive, mount }: Resource): boolean =>
  !layer.archive.records &&
  (layer.mount ? layer.mount === mount : wordsInName(layer.name).includes(wordsInName(archive)));

/** A resource is also found in an archive that was renamed, or opened without its folders. */
export function findTarget(files: LayeredFiles, { path, resource }: RecordLink): number | undefined {
  const exact = files.find(path);
  if (!resource) return exact;
  const mounts = new Set(['', ...files.layers.map(({ mount }) => mount)]);
  const elsewhere = [...(mounts.has(resource.mount) ? [''] : mounts)].map((mount) =>
    files.find(mount + resource.entry),
  );
  const copies = [exact, ...elsewhere]
    .flatMap((file) => (file === undefined ? [] : [file, ...files.copiesOf(file)]))
    .sort((a, b) => files.layerIndexOf(b) - files.layerIndexOf(a));
  return copies.find((file) => isArchiveOf(files.layers[files.layerIndexOf(file)], resource)) ?? copies[0];
}

export const unopenedArchiveOf = ({ layers }: LayeredFiles, { resource }: RecordLink): string | undefined =>
  resource && !layers.some((layer) => isArchiveOf(layer, resource)) ? resource.archive : undefined;
