import type { AssetDecoder } from '../../../model/asset';
import { directionName } from '../../common/compass';
import { choose } from '../../common/settings';
import type { IndexedImage } from '../indexed/images';
import { animationOf, clipOf, type IndexedClip, pictureOf } from '../indexed/shapes';
import { grpColouring } from './colours';
import { readGrp } from './read';
import { usageOf } from './usage';

/** A unit that turns is stored in sets of frames from north clockwise to south. The western half is their mirror image. */
const SET_SIZE = 17;
const DIRECTION_COUNT = 32;
/** The game's scripts set the speed, and most of them wait two of its 24 steps a second. */
const FRAME_DURATION = 84;
/** Without images.dat, any sprite with a full set is taken to turn, unless it is one of these. */
const NEVER_TURNS = /(^|\/)(cmdbtns|wirefram|dlgs|glue|game)\//i;

export const grpPicture: AssetDecoder<'picture'> = async (bytes, context) =>
  pictureOf([readGrp(bytes)], await grpColouring(await usageOf(context), context), context);

export const grpAnimation: AssetDecoder<'animation'> = async (bytes, context) => {
  const frames = [...readGrp(bytes)];
  const usage = await usageOf(context);
  const colouring = await grpColouring(usage, context);
  let clips = [clipOf('', frames)];
  if (frames.length >= SET_SIZE) {
    const usual = (usage?.turns ?? !NEVER_TURNS.test(context.path)) ? 'yes' : 'no';
    const turns = choose(context, 'turns', 'Turns', { yes: 'Yes', no: 'No' }, usual);
    colouring.settings.push(turns);
    if (turns.value === 'yes')
      clips = Array.from({ length: DIRECTION_COUNT }, (_, direction) => turnedClip(frames, direction));
  }
  return animationOf(clips, FRAME_DURATION, colouring);
};

/** The frames after the last full set, such as a death, end every direction. */
function turnedClip(frames: readonly IndexedImage[], direction: number): IndexedClip {
  const north = DIRECTION_COUNT / 2;
  const isMirrored = direction > 0 && direction < north;
  const setsEnd = frames.length - (frames.length % SET_SIZE);
  return {
    direction: directionName(direction, DIRECTION_COUNT),
    frames: frames.flatMap((image, index) => {
      if (index >= setsEnd) return [[{ image }]];
      return index % SET_SIZE === Math.abs(direction - north) ? [[{ image, isMirrored }]] : [];
    }),
  };
}
