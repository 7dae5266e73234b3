import type { Bytes } from '../../bytes/arrays';
import { free } from '../../bytes/free';
import type { ArchiveTraits, Encoded, PictureTarget } from '../../model/asset';
import type { Bitmap } from '../../model/shapes/picture';
import type { Batch } from '../bulk/batch';
import { visitBatch } from '../bulk/visit-batch';
import { type DecodeOptions, decoderFor, readLocated, taskContext } from '../decode/context';
import type { LocatedFile } from '../decode/lookups';
import { formatInGame } from '../decode/record-model';
import type { Host } from '../host';
import { type Call, transferring } from '../service';
import { type Conversion, convertFile, convertShape, type ShapeConversion } from './convert-file';
import type { PackedBand } from './png-bands';
import { type Thumbnail, thumbnailOf } from './thumbnails';
import { toGameFormat } from './to-game-format';

/** Decodes the bytes that a viewer was given once more, so that the shape need not come back from the page. */
export async function convertShown(
  { bytes, options, conversion }: { bytes: Bytes; options: DecodeOptions; conversion: ShapeConversion },
  call: Call,
  host: Host,
): Promise<Encoded> {
  if (conversion.format === 'lua') return convertFile(bytes, taskContext(options, call, host), 'lua', {});
  const decode = decoderFor(formatInGame(bytes, options), conversion.kind);
  return convertShape((await decode(bytes, taskContext(options, call, host))).shape, conversion, host);
}

export async function convert(
  { file, conversion }: { file: LocatedFile; conversion: Conversion },
  call: Call,
  host: Host,
): Promise<Encoded> {
  const { format, settings } = conversion;
  // A user who names the encoding has accepted what it cannot read.
  const options = { ...file.traits, path: file.path, settings, refusesLoss: settings?.encoding === undefined };
  return convertFile(await readLocated(file, host), taskContext(options, call, host), format, conversion, host);
}

export async function encodePicture(
  { file, target }: { file: LocatedFile; target: PictureTarget },
  call: Call,
  host: Host,
): Promise<Encoded> {
  const context = taskContext({ ...file.traits, path: file.path, settings: target.settings }, call, host);
  return toGameFormat(await readLocated(file, host), context, target);
}

export async function packPngBand(band: Bitmap, _call: Call, host: Host): Promise<PackedBand> {
  const packed = await (await import('./png-bands')).packBand(band, host);
  free(band.rgba);
  return transferring(packed, [packed.chunk.buffer]);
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
