import { identify } from '../../assets';
import type { Bytes } from '../../bytes/arrays';
import { toFailure } from '../../bytes/errors';
import type { ArchiveTraits, AssetContext } from '../../model/asset';
import { extensionOf } from '../../model/paths';
import type { ShapeKind, Shapes } from '../../model/shapes';
import type { Batch, Outcome } from '../bulk/batch';
import { visitBatch } from '../bulk/visit-batch';
import { checkAssetSize, taskContext } from '../decode/context';
import type { Host } from '../host';
import type { Call } from '../service';
import { type Encoded, encodeShape, type OutputFormat } from './conversions';
import { type Thumbnail, thumbnailOf } from './thumbnails';

/** A batch, and the path of each of its files. */
interface NamedBatch {
  batch: Batch;
  paths: string[];
  traits: ArchiveTraits;
}

export interface Encoding {
  kind: ShapeKind;
  shape: Shapes[ShapeKind];
  format: OutputFormat;
}

export const encode = ({ kind, shape, format }: Encoding): Promise<Encoded> => encodeShape(kind, shape, format);

export async function thumbnails({ batch, paths, traits }: NamedBatch, call: Call, host: Host): Promise<Thumbnail[]> {
  const outcomes = await visitBatch(batch, host, call, (entry, index) =>
    thumbnailOf(entry, taskContext({ ...traits, path: paths[index] }, call, host)),
  );
  return outcomes.map((outcome) => (outcome.failure ? { failure: outcome.failure } : { bitmap: outcome.value }));
}

/** What "convert" makes of a file in an export, by its best shape. */
const EXPORT_FORMATS: Partial<Record<ShapeKind, OutputFormat>> = { picture: 'png', table: 'csv' };

export interface Converted {
  size: number;
  /** Absent for a file that stays as it is. */
  format?: OutputFormat;
  /** What went wrong in converting it. */
  troubles: string[];
}

/** The files of a batch, converted where they can be, one after another in one blob. */
export async function convertBatch(
  { batch, paths, traits }: NamedBatch,
  call: Call,
  host: Host,
): Promise<{ blob: Blob; outcomes: Outcome<Converted>[] }> {
  const parts: Bytes[] = [];
  const outcomes = await visitBatch(batch, host, call, async (entry, index) => {
    const { bytes, ...converted } = await convertForExport(
      await entry.readFile(),
      taskContext({ ...traits, path: paths[index] }, call, host),
    );
    parts.push(bytes);
    return { ...converted, size: bytes.length };
  });
  return { blob: new Blob(parts), outcomes };
}

async function convertForExport(
  bytes: Bytes,
  context: AssetContext,
): Promise<Omit<Converted, 'size'> & { bytes: Bytes }> {
  const { path } = context;
  const { format: source, best } = identify(bytes, path);
  const format = best && EXPORT_FORMATS[best];
  const decode = best && source?.decoders[best];
  const isThatAlready = format && source?.extensions.includes(format) && extensionOf(path) === format;
  if (!decode || !format || isThatAlready) return { bytes, troubles: [] };
  try {
    checkAssetSize(bytes.length);
    const { shape, warnings = [] } = await decode(bytes, { ...context, refusesLoss: true });
    return { bytes: (await encodeShape(best, shape, format)).bytes, format, troubles: warnings };
  } catch (error) {
    return { bytes, troubles: [`saved as it is, since it could not be converted: ${toFailure(error).message}`] };
  }
}
