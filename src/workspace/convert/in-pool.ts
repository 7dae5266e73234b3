import type { Encoded } from '../../model/asset';
import type { Job } from '../../model/job';
import { readForPool, type Settings } from '../decode/decode';
import { locateFile, lookupsOf } from '../decode/lookups';
import { traitsOf } from '../decode/traits';
import type { Host } from '../host';
import type { Pool } from '../pool';
import type { Catalog } from '../stack/catalog';
import type { Conversion, ShapeConversion } from './convert-file';

/** A file of a stack in another format. One task reads, decodes and encodes it, so its shape crosses no thread. */
export const convertInPool = (
  catalog: Catalog,
  file: number,
  { pool }: { pool: Pool },
  conversion: Conversion,
  { signal, progress }: Job,
): Promise<Encoded> =>
  pool.tasks.convert.convert(
    { file: locateFile(catalog, file), conversion },
    { signal, onProgress: progress, callbacks: lookupsOf(catalog) },
  );

/** The same for a shape that a viewer shows, even of a cut file. The viewer has given the decoder's warnings already. */
export async function convertShownInPool(
  catalog: Catalog,
  file: number,
  { host, pool }: { host: Host; pool: Pool },
  { settings, conversion }: { settings: Settings; conversion: ShapeConversion },
  { signal, progress }: Job,
): Promise<Encoded> {
  const options = { ...traitsOf(catalog, file), path: catalog.path(file), settings };
  return pool.tasks.convert.convertShown(
    { bytes: await readForPool(catalog, file, host), options, conversion },
    { signal, onProgress: progress, callbacks: lookupsOf(catalog) },
  );
}
