import type { Weight, WeightsOf } from '../../model/record-rules';
import { fieldsOf, loadedRecord } from '../records/packed';
import type { Catalog } from '../stack/catalog';

/** The weights that a loaded record gives the entries under `keys`. Entries of one list are added up. */
export function weightsUnder(catalog: Catalog, file: number, keys: readonly string[], weightsOf: WeightsOf): Weight[] {
  const all = weightsOf(fieldsOf(loadedRecord(catalog, file)));
  const byList = new Map<string, Weight>();
  for (const entry of keys.flatMap((key) => all.get(key) ?? [])) {
    const list = entry.key.replace(/\d+$/, '');
    byList.set(list, { ...entry, weight: entry.weight + (byList.get(list)?.weight ?? 0) });
  }
  return [...byList.values()];
}
