import type { Port, Thread } from './protocol';

type Endpoint = Pick<Worker, 'postMessage' | 'addEventListener'>;

const webPort = (endpoint: Endpoint): Port => ({
  send: (message, transfers) => endpoint.postMessage(message, transfers),
  listen: (receive) => endpoint.addEventListener('message', (event) => receive(event.data as never)),
});

/** Inside a worker: the way to whoever started it. */
export const parentPort = (): Port => webPort(self as unknown as Endpoint);

export const webThread = (worker: Worker): Thread => ({
  ...webPort(worker),
  onCrash: (report) => worker.addEventListener('error', (event) => report(event.message ?? 'its script did not load')),
  terminate: () => worker.terminate(),
});
