import type { Host } from './host';
import type { Pool } from './pool';
import { type Client, clientOf, type Invoke, invokeLocally } from './service';

/** Bulk work that any worker can do from plain data. Each task's context is the `Host`. */
export const TASKS = {
  export: () => import('./export/tasks'),
  verify: () => import('./verify/tasks'),
  names: () => import('./names/tasks'),
  tables: () => import('./records/tasks'),
  links: () => import('./links/tasks'),
  check: () => import('./check/tasks'),
  decode: () => import('./decode/tasks'),
  convert: () => import('./convert/tasks'),
  search: () => import('./search/tasks'),
  save: () => import('./save/tasks'),
  diff: () => import('./diff/tasks'),
};

declare module './pool' {
  interface Tasks extends Client<typeof TASKS> {}
}

export const poolOf = (size: number, invoke: Invoke): Pool => ({ size, tasks: clientOf<typeof TASKS>(invoke) });

/** A pool without threads, for jobs smaller than the cost of starting one. */
export const localPool = (host: Host): Pool => poolOf(1, invokeLocally(TASKS, host));
