import type { Job } from '../../model/job';
import { locateFile, lookupsOf } from '../decode/lookups';
import type { Pool } from '../pool';
import type { Catalog } from '../stack/catalog';
import type { Encoded } from './conversions';
import type { Conversion } from './convert-file';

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
