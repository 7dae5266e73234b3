import type { AssetContext, Reference } from '../../../model/asset';
import { baseName, withoutExtension } from '../../../model/paths';
import { referenceTo } from '../common/ragnarok-scene';
import type { Ground, WaterZones } from '../gnd/read';
import type { RswMap } from './read';

export const mapNameOf = ({ path }: AssetContext): string => withoutExtension(baseName(path));

/** A few maps state the files of the map that they were copied from, so the map's own name is tried next. */
export function worldPartsOf(
  { groundName, cellsName }: RswMap,
  context: AssetContext,
): Record<'ground' | 'cells', Reference> {
  const part = (stated: string, extension: string): Reference => {
    const own = `${mapNameOf(context)}.${extension}`;
    return { ...referenceTo('map', stated || own), fallbacks: [own] };
  };
  return { ground: part(groundName, 'gnd'), cells: part(cellsName, 'gat') };
}

export const waterOf = (map: RswMap, ground: Ground): WaterZones =>
  ground.water ?? { columns: 1, rows: 1, zones: [map.water] };
