import { ASSET_FORMATS, identify } from '../../assets';
import type { Bytes } from '../../bytes/arrays';
import { invalid } from '../../bytes/errors';
import type { AssetContext, Encoded, PictureTarget } from '../../model/asset';
import { extensionOf } from '../../model/paths';

/** The extensions of the games' formats that a picture can be written in. */
export const GAME_PICTURE_EXTENSIONS = ASSET_FORMATS.flatMap(({ encode, extensions }) => (encode ? extensions : []));

/** A picture of any kind in the format that the target's extension names. */
export async function toGameFormat(bytes: Bytes, context: AssetContext, target: PictureTarget): Promise<Encoded> {
  const extension = extensionOf(target.path);
  const { format } = identify(bytes, context.path);
  const decode = format?.decoders.picture;
  const encode = ASSET_FORMATS.find(({ extensions }) => extensions.includes(extension))?.encode;
  if (!decode || !encode)
    throw invalid(`its kind is "${format?.label ?? 'unknown'}", which cannot become .${extension}`);
  const { shape, warnings = [] } = await decode(bytes, context);
  const encoded = await encode(shape.frames[0][0], { ...target, hasAlphaChannel: shape.hasAlphaChannel }, context);
  const dropped = shape.frames.length > 1 ? [`only the first of its ${shape.frames.length} frames was taken`] : [];
  return { ...encoded, warnings: [...warnings, ...dropped, ...encoded.warnings] };
}
