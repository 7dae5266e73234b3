import type { AssetDecoder } from '../../../model/asset';
import { choose } from '../../common/settings';
import { diablo2Animation, diablo2Palette } from '../indexed/diablo-2';
import { imageMaker } from '../indexed/images';
import { pictureOf } from '../indexed/shapes';
import { joinPieces } from './pieces';
import { readDc6 } from './read';

export const dc6Picture: AssetDecoder<'picture'> = async (bytes, context) => {
  let directions = readDc6(bytes);
  const colouring = await diablo2Palette(context);
  let hasReplaceableFrames = true;
  if (directions.length === 1) {
    const frames = [...directions[0]];
    const joined = joinPieces(frames, imageMaker(bytes.length));
    const pieces = choose(context, 'pieces', 'Pieces', { joined: 'Joined', apart: 'Apart' }, 'joined');
    if (joined) colouring.settings.push(pieces);
    // The encoder counts the joined pictures.
    hasReplaceableFrames = !joined || pieces.value === 'joined';
    directions = [joined && pieces.value === 'joined' ? joined : frames];
  }
  const decoded = pictureOf(directions, colouring, context);
  return { ...decoded, shape: { ...decoded.shape, hasReplaceableFrames } };
};

export const dc6Animation: AssetDecoder<'animation'> = async (bytes, context) =>
  diablo2Animation(readDc6(bytes), context);
