import { ARCHIVE_TARGETS } from './archives';
import { ASSET_TARGETS } from './assets';
import { CODEC_TARGETS } from './codecs';
import { DBD_TARGET } from './definitions';
import { GRANNY_TARGETS } from './granny';
import { TABLE_EDIT_TARGET } from './table-edits';
import { TEXT_TARGETS } from './texts';

export const TARGETS = [
  ...CODEC_TARGETS,
  ...GRANNY_TARGETS,
  ...ARCHIVE_TARGETS,
  ...ASSET_TARGETS,
  ...TEXT_TARGETS,
  TABLE_EDIT_TARGET,
  DBD_TARGET,
];
