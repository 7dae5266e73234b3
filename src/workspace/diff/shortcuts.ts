import { equalBytes } from '../../bytes/arrays';
import { Mark } from '../../model/entries';
import type { Catalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';
import type { Both } from './change';

/** The very same entry, as when a layer is compared with what lies under it. A patch needs the same base too. */
export function isSameEntry(catalogs: Both<Catalog>, { before, after }: Both<number>): boolean {
  if (catalogs.before.layerOf(before) !== catalogs.after.layerOf(after)) return false;
  if (catalogs.before.entryOf(before) !== catalogs.after.entryOf(after)) return false;
  if (!(catalogs.after.marks(after) & Mark.patch)) return true;
  const bases = { before: catalogs.before.shadowedBy(before), after: catalogs.after.shadowedBy(after) };
  if (bases.before === undefined || bases.after === undefined) return bases.before === bases.after;
  return isSameEntry(catalogs, { before: bases.before, after: bases.after });
}

/**
 * Tells whether equal stored bytes would prove two files equal. Decoding takes an entry's bytes, its plan and what its
 * archive shares (a string table, a key, a sector size), so the last two must agree in all but the entry's place.
 */
export function packingTester(catalogs: Both<Catalog>): (pair: Both<number>) => boolean {
  const verdicts = new Map<number, boolean>();
  const decodeAlike = (before: Layer, after: Layer): boolean =>
    before.decoder === after.decoder &&
    before.decoder.staysWithinPlan === true &&
    isSameData(before.archive.shared, after.archive.shared);

  return ({ before, after }) => {
    if (catalogs.before.storedSize(before) !== catalogs.after.storedSize(after)) return false;
    const layers =
      catalogs.before.layerIndexOf(before) * catalogs.after.layers.length + catalogs.after.layerIndexOf(after);
    if (!verdicts.has(layers))
      verdicts.set(layers, decodeAlike(catalogs.before.layerOf(before), catalogs.after.layerOf(after)));
    if (!verdicts.get(layers)) return false;
    const first = catalogs.before.item(before);
    const second = catalogs.after.item(after);
    if (first.patches || second.patches || first.plan.source) return false;
    return isSameData({ ...first.plan, offset: 0 }, { ...second.plan, offset: 0 });
  };
}

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

const isPlain = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) || (value instanceof Object && value.constructor === Object);

function isSameData(first: unknown, second: unknown): boolean {
  if (first === second) return true;
  if (ArrayBuffer.isView(first) && ArrayBuffer.isView(second)) return equalBytes(bytesOf(first), bytesOf(second));
  if (!isPlain(first) || !isPlain(second)) return false;
  const keys = Object.keys(first);
  return keys.length === Object.keys(second).length && keys.every((key) => isSameData(first[key], second[key]));
}
