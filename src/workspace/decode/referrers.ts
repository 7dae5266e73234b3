import { REFERRING_EXTENSIONS } from '../../assets';
import { Mark } from '../../model/entries';
import { extensionOf } from '../../model/paths';
import { type Catalog, perCatalog } from '../stack/catalog';

const DOT = 0x2e;
const LOWER_CASE = 0x20;

/** Whether a file is an asset whose name promises references. Reading every file to find out would take too long. */
export const isReferringAsset = (catalog: Catalog, file: number): boolean =>
  !catalog.layerOf(file).archive.records &&
  !(catalog.marks(file) & (Mark.deletion | Mark.decoy)) &&
  REFERRING_EXTENSIONS.includes(extensionOf(catalog.path(file)));

/** Whether any file can name another. This is asked whenever a stack changes, so it decodes no names. */
export const hasReferrers = perCatalog(({ layers }) =>
  layers.some(({ archive: { records, entries } }) => {
    const { bytes, starts, lengths } = entries.names;
    const endsWith = (entry: number, extension: string): boolean => {
      const start = starts[entry] + lengths[entry] - extension.length;
      if (start <= starts[entry] || bytes[start - 1] !== DOT) return false;
      for (let at = 0; at < extension.length; at++)
        if ((bytes[start + at] | LOWER_CASE) !== extension.charCodeAt(at)) return false;
      return true;
    };
    return records || REFERRING_EXTENSIONS.some((extension) => starts.some((_, entry) => endsWith(entry, extension)));
  }),
);
