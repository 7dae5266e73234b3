import * as files from './files';
import * as stacks from './stacks';
import * as tree from './tree';

/** All that the page can ask of the workspace, which is each method's context. */
export const API = {
  // These three serve the first drop, which must not wait for a script.
  stacks: async () => stacks,
  tree: async () => tree,
  files: async () => files,
  bytes: () => import('./bytes'),
  jobs: () => import('./jobs'),
  rescue: () => import('./rescue'),
  samples: () => import('./samples'),
  edits: () => import('./edits'),
  placing: () => import('./placing'),
  kept: () => import('./kept'),
  saving: () => import('./saving'),
  importing: () => import('./importing'),
  tables: () => import('./tables'),
  links: () => import('./links'),
  media: () => import('./media'),
  structures: () => import('./structures'),
  search: () => import('./search'),
  diff: () => import('./diff'),
};
