import { build } from './build/feature';
import { check } from './check/feature';
import { diff } from './diff/feature';
import { edits } from './edits/feature';
import type { Feature } from './feature';
import { help } from './help/feature';
import { hex } from './hex/feature';
import { jobs } from './jobs/feature';
import { layers } from './layers/feature';
import { links } from './links/feature';
import { lists } from './lists/feature';
import { media } from './media/feature';
import { overview } from './overview/feature';
import { records } from './records/feature';
import { scene } from './scene/feature';
import { search } from './search/feature';
import { subject } from './subject/feature';
import { tables } from './tables/feature';

export const ALL_FEATURES: readonly Feature[] = [
  subject,
  overview,
  tables,
  records,
  lists,
  links,
  search,
  diff,
  layers,
  edits,
  build,
  check,
  jobs,
  help,
  hex,
  media,
  scene,
];
