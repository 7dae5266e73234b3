import type { MessagePort, Worker } from 'node:worker_threads';
import { TASKS } from '../../workspace/tasks';
import type { Port } from '../threads/protocol';

/** The pool's tasks, and writing to disk, which only Node can do. */
export const NODE_TASKS = { ...TASKS, disk: () => import('./disk-tasks') };

export const nodePort = (endpoint: Worker | MessagePort): Port => ({
  send: (message, transfers) => endpoint.postMessage(message, transfers),
  listen: (receive) => void endpoint.on('message', (message) => receive(message as never)),
});
