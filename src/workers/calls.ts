import * as stacks from '../library/page/stacks';
import * as tree from '../library/page/tree';

/** All that the page can ask of the workspace, which is each method's context. */
export const API = {
  // These two serve the first drop, which must not wait for a script.
  stacks: async () => stacks,
  tree: async () => tree,
  files: () => import('../library/page/files'),
  overview: () => import('../library/page/overview'),
  bytes: () => import('../library/page/bytes'),
  jobs: () => import('../library/page/jobs'),
  rescue: () => import('../library/page/rescue'),
  samples: () => import('../library/page/samples'),
  edits: () => import('../library/page/edits'),
  placing: () => import('../library/page/placing'),
  kept: () => import('./edit-storage/calls'),
  saving: () => import('../library/page/saving'),
  aliases: () => import('../library/page/aliases'),
  mods: () => import('../library/page/mods'),
  importing: () => import('../library/page/importing'),
  tables: () => import('../library/page/tables'),
  links: () => import('../library/page/links'),
  check: () => import('../library/page/check'),
  conflicts: () => import('../library/page/conflicts'),
  lists: () => import('../library/page/lists'),
  maps: () => import('../library/page/maps'),
  media: () => import('../library/page/media'),
  structures: () => import('../library/page/structures'),
  search: () => import('../library/page/search'),
  diff: () => import('../library/page/diff'),
};
