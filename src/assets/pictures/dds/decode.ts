import type { AssetDecoder } from '../../../model/asset';
import { decodeLevels, PixelBudget } from '../../common/bitmaps';
import { readSurface } from './surface';

/** The faces of a cube map become frames. */
export const decodeDds: AssetDecoder<'picture'> = async (bytes, context) => {
  const { storage, levels, faceCount, decode } = readSurface(bytes);
  const budget = new PixelBudget();
  const faces = Array.from({ length: context.thumbnailSize ? 1 : faceCount }, (_, face) => {
    budget.spend(levels[0].width, levels[0].height);
    return decodeLevels(levels, context, (level) => decode(level, face));
  });
  return {
    shape: { frames: faces.map((face) => face.shape), storage },
    warnings: faces.flatMap((face) => face.warnings),
  };
};
