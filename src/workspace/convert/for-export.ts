import { identify } from '../../assets';
import type { Bytes } from '../../bytes/arrays';
import { toFailure } from '../../bytes/errors';
import type { AssetContext, Encoded } from '../../model/asset';
import { extensionOf } from '../../model/paths';
import type { ShapeKind } from '../../model/shapes';
import { checkAssetSize } from '../decode/context';
import type { Host } from '../host';
import { type ConversionFormat, encodeShape } from './conversions';

/** What "convert" makes of a file in an export, by its best shape. */
const EXPORT_FORMATS: Partial<Record<ShapeKind, ConversionFormat>> = { picture: 'png', table: 'csv' };

/** A file that stays as it is has no `format`. */
export async function convertForExport(
  bytes: Bytes,
  context: AssetContext,
  host?: Host,
): Promise<Encoded & { format?: ConversionFormat }> {
  const { path } = context;
  const { format: source, best } = identify(bytes, path);
  // An animation that holds its own images becomes a sheet. One that only arranges those of other files stays as it is.
  const isSprite = best === 'animation' && source?.decoders.picture;
  const format = best && EXPORT_FORMATS[isSprite ? 'picture' : best];
  const decode = best && source?.decoders[best];
  const isThatAlready = format && source?.extensions.includes(format) && extensionOf(path) === format;
  if (!decode || !format || isThatAlready || source?.staysInExport) return { bytes, warnings: [] };
  try {
    checkAssetSize(bytes.length);
    const { shape, warnings = [] } = await decode(bytes, context);
    const encoded = await encodeShape(best, shape, format, host);
    return { bytes: encoded.bytes, format, warnings: [...warnings, ...encoded.warnings] };
  } catch (error) {
    return { bytes, warnings: [`saved as it is, since it could not be converted: ${toFailure(error).message}`] };
  }
}
