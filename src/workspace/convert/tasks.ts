import type { ArchiveTraits } from '../../model/asset';
import type { ShapeKind, Shapes } from '../../model/shapes';
import type { Batch } from '../bulk/batch';
import { visitBatch } from '../bulk/visit-batch';
import { readLocated, taskContext } from '../decode/context';
import type { LocatedFile } from '../decode/lookups';
import type { Host } from '../host';
import type { Call } from '../service';
import { type ConversionFormat, type Encoded, encodeShape } from './conversions';
import { type Conversion, convertFile } from './convert-file';
import { type Thumbnail, thumbnailOf } from './thumbnails';

export interface Encoding {
  kind: ShapeKind;
  shape: Shapes[ShapeKind];
  format: ConversionFormat;
}

export const encode = ({ kind, shape, format }: Encoding): Promise<Encoded> => encodeShape(kind, shape, format);

export async function convert(
  { file, conversion }: { file: LocatedFile; conversion: Conversion },
  call: Call,
  host: Host,
): Promise<Encoded> {
  const { format, settings } = conversion;
  // A user who names the encoding has accepted what it cannot read.
  const options = { ...file.traits, path: file.path, settings, refusesLoss: settings?.encoding === undefined };
  return convertFile(await readLocated(file, host), taskContext(options, call, host), format, conversion);
}

export async function thumbnails(
  { batch, paths, traits }: { batch: Batch; paths: string[]; traits: ArchiveTraits },
  call: Call,
  host: Host,
): Promise<Thumbnail[]> {
  const outcomes = await visitBatch(batch, host, call, (entry, index) =>
    thumbnailOf(entry, taskContext({ ...traits, path: paths[index] }, call, host)),
  );
  return outcomes.map((outcome) => (outcome.failure ? { failure: outcome.failure } : { bitmap: outcome.value }));
}
