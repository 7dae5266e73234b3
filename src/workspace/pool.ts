import type { Host } from './host';
import { type Client, clientOf, invokeLocally } from './service';

/** Bulk work that any worker can do from plain data. Each task's context is the `Host`. */
export const TASKS = {
  export: () => import('./export/tasks'),
  verify: () => import('./verify/tasks'),
  names: () => import('./names/tasks'),
  tables: () => import('./records/tasks'),
  links: () => import('./links/tasks'),
  convert: () => import('./convert/tasks'),
  search: () => import('./search/tasks'),
  diff: () => import('./diff/tasks'),
};

export interface Pool {
  /** How many tasks run side by side. */
  size: number;
  tasks: Client<typeof TASKS>;
}

/** A pool without threads, for jobs smaller than the cost of starting one. */
export const localPool = (host: Host): Pool => ({ size: 1, tasks: clientOf(invokeLocally(TASKS, host)) });
