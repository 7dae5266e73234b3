import type { AssetDecoder } from '../../../model/asset';
import { diablo2Animation, diablo2Palette } from '../indexed/diablo-2';
import { pictureOf } from '../indexed/shapes';
import { readDcc } from './read';

export const dccAnimation: AssetDecoder<'animation'> = async (bytes, context) =>
  diablo2Animation(readDcc(bytes), context);

export const dccPicture: AssetDecoder<'picture'> = async (bytes, context) =>
  pictureOf(readDcc(bytes), await diablo2Palette(context), context);
