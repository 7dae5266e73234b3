import { ARCHIVE_TARGETS } from './archives';
import { ASSET_TARGETS } from './assets';
import { CODEC_TARGETS } from './codecs';
import { DBD_TARGET } from './definitions';
import { GRANNY_TARGETS } from './granny';
import { TEXT_TARGETS } from './texts';

export const TARGETS = [
  ...CODEC_TARGETS,
  ...GRANNY_TARGETS,
  ...ARCHIVE_TARGETS,
  ...ASSET_TARGETS,
  ...TEXT_TARGETS,
  DBD_TARGET,
];
