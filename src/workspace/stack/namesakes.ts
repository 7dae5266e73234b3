import { folderOf, foldPath } from '../../model/paths';
import type { Layer } from './layer';

/** Gives the layers that share a name the first of these that tells them apart: their group, their folder, a number. */
export function qualifyNamesakes(layers: readonly Layer[]): void {
  const byName = new Map<string, Layer[]>();
  for (const layer of layers) {
    if (!byName.get(foldPath(layer.name))?.push(layer)) byName.set(foldPath(layer.name), [layer]);
  }
  for (const namesakes of byName.values()) {
    const qualifiers = [
      namesakes.map(({ group }) => group),
      namesakes.map(({ path }) => folderOf(path).slice(0, -1)),
    ].find((all) => new Set(all).size === all.length);
    namesakes.forEach((layer, index) => {
      layer.qualifier = namesakes.length === 1 ? undefined : qualifiers ? qualifiers[index] : `${index + 1}`;
    });
  }
}
