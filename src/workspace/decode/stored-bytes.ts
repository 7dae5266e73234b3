import { type ByteSource, lengthWithin, windowOn } from '../../bytes/source';
import type { Host } from '../host';
import type { Catalog } from '../stack/catalog';

export interface StoredBytes {
  /** As many of them as the archive holds. */
  source: ByteSource;
  /** Where they start in the archive's file. Absent where that file is packed or enciphered as a whole. */
  offset?: number;
}

/** An entry as it lies in its archive, before anything is unpacked or deciphered. */
export function storedBytesOf(catalog: Catalog, file: number, host: Host): StoredBytes {
  const { archive, decoder, origin } = catalog.layerOf(file);
  const { offset, length } = catalog.item(file).plan;
  const outer = host.open(origin.source);
  const inner = decoder.unwrap?.(outer, origin.shared) ?? outer;
  const size = offset < 0 ? 0 : lengthWithin(inner.size, offset, length);
  return {
    source: windowOn(inner, size > 0 ? offset : 0, size, 'the entry'),
    offset: size > 0 && inner === outer && !archive.spilled ? offset : undefined,
  };
}
