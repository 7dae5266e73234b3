// CEL and CL2 hold the sprites of Diablo, in one layout with two codings of runs. Neither has a specification; they are
// described at https://github.com/savagesteel/d1-file-formats

import type { AssetFormat } from '../../../model/asset';
import { bidFor, type Coding } from './layout';

const decodersFor = (coding: Coding): AssetFormat['decoders'] => ({
  picture: async (bytes, context) => (await import('./decode')).celPicture(bytes, coding, context),
  animation: async (bytes, context) => (await import('./decode')).celAnimation(bytes, coding, context),
});
const { animation, picture } = decodersFor('cl2');

export const cel: AssetFormat = {
  id: 'cel',
  label: 'CEL sprite',
  extensions: ['cel'],
  probe: (candidate) => bidFor('cel', candidate),
  decoders: decodersFor('cel'),
};

export const cl2: AssetFormat = {
  id: 'cl2',
  label: 'CL2 sprite',
  extensions: ['cl2'],
  probe: (candidate) => bidFor('cl2', candidate),
  decoders: { animation, picture },
};
