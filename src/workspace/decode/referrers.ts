import { REFERRING_EXTENSIONS } from '../../assets';
import type { ByteStrings } from '../../bytes/byte-strings';
import { Mark } from '../../model/entries';
import { extensionOf } from '../../model/paths';
import type { Catalog } from '../stack/catalog';

const DOT = 0x2e;
const LOWER_CASE = 0x20;

/** Whether a file is an asset whose name promises references. Reading every file to find out would take too long. */
export const isReferringAsset = (catalog: Catalog, file: number): boolean =>
  !catalog.layerOf(file).archive.records &&
  !(catalog.marks(file) & (Mark.deletion | Mark.decoy)) &&
  REFERRING_EXTENSIONS.includes(extensionOf(catalog.path(file)));

const namesWithReferrers = new WeakMap<ByteStrings, boolean>();

/** Whether any file can name another. This is asked whenever a stack changes, so it decodes no names. */
export const hasReferrers = ({ layers }: Catalog): boolean =>
  layers.some(
    ({
      archive: {
        records,
        entries: { names },
      },
    }) => {
      if (!records && !namesWithReferrers.has(names))
        namesWithReferrers.set(
          names,
          REFERRING_EXTENSIONS.some((extension) => hasExtension(names, extension)),
        );
      return records !== undefined || namesWithReferrers.get(names);
    },
  );

function hasExtension({ bytes, starts, lengths }: ByteStrings, extension: string): boolean {
  for (let entry = 0; entry < starts.length; entry++) {
    const start = starts[entry] + lengths[entry] - extension.length;
    if (start <= starts[entry] || bytes[start - 1] !== DOT) continue;
    let at = 0;
    while (at < extension.length && (bytes[start + at] | LOWER_CASE) === extension.charCodeAt(at)) at++;
    if (at === extension.length) return true;
  }
  return false;
}
