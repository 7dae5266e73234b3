import type { Port, Thread } from '../library/threads/protocol';

type Endpoint = Pick<Worker | MessagePort, 'postMessage' | 'onmessage'>;

/** What a worker sends to have the page start another. */
interface StartRequest {
  type: 'start';
  script: string;
  /** Handed on to the new worker, so that its calls do not pass through the page. */
  calls: MessagePort;
  /** Carries the cause of a crash one way, and the order to terminate the other. */
  control: MessagePort;
}

const ownScope = (): Endpoint => self as unknown as Endpoint;

const webPort = (endpoint: Endpoint): Port => ({
  send: (message, transfer) => endpoint.postMessage(message, { transfer }),
  listen(receive) {
    endpoint.onmessage = ({ data }: MessageEvent) => receive(data as never);
  },
});

/**
 * The import is dynamic because Firefox takes a blob's static imports past the service worker, so that they fail offline.
 * Messages that arrive meanwhile wait for the handler that the script sets.
 */
const loaderOf = (address: string): string => `
  const early = [];
  onmessage = (event) => early.push(event);
  import(${JSON.stringify(address)}).then(() => early.forEach((event) => onmessage(event)), reportError);
`;

/** Kept for the life of the page, which has only a few scripts for workers. */
const loaders = new Map<string, string>();

/**
 * The worker starts from a blob that only imports `script`, for two reasons. A worker from a blob inherits the page's
 * content security policy, while one from a file gets it only from headers, which a static host does not send.
 * And WebKit evaluates a worker's first module a second time when a chunk imports from it.
 */
function startWorker(script: string): Worker {
  const address = new URL(script, location.href).href;
  const loader =
    loaders.get(address) ?? URL.createObjectURL(new Blob([loaderOf(address)], { type: 'text/javascript' }));
  loaders.set(address, loader);
  return new Worker(loader, { type: 'module', name: address });
}

function onCrash(worker: Worker, report: (cause: string) => void): void {
  worker.addEventListener('error', (event) => report(event.message ?? 'its script did not load'));
}

/** In the page: starts a worker, and later those that it asks for, which end with it. */
export function startThread(script: string): Thread {
  const worker = startWorker(script);
  const children = new Set<Worker>();
  worker.addEventListener('message', ({ data }: MessageEvent<StartRequest>) => {
    if (data.type !== 'start') return;
    const child = startWorker(data.script);
    children.add(child);
    child.postMessage(data.calls, [data.calls]);
    onCrash(child, (cause) => data.control.postMessage(cause));
    data.control.onmessage = () => {
      child.terminate();
      children.delete(child);
    };
  });
  return {
    ...webPort(worker),
    onCrash: (report) => onCrash(worker, report),
    terminate() {
      for (const running of [worker, ...children]) running.terminate();
    },
  };
}

/** In a worker: has the page start another, because Firefox at times freezes a worker that does so itself. */
export function requestThread(script: string): Thread {
  const calls = new MessageChannel();
  const control = new MessageChannel();
  const request: StartRequest = { type: 'start', script, calls: calls.port2, control: control.port2 };
  ownScope().postMessage(request, { transfer: [calls.port2, control.port2] });
  return {
    ...webPort(calls.port1),
    onCrash: webPort(control.port1).listen,
    terminate() {
      control.port1.postMessage(null);
      calls.port1.close();
    },
  };
}

/** In a worker from `startThread`: the way to the page. */
export const parentPort = (): Port => webPort(ownScope());

/** In a worker from `requestThread`: the way to the worker that asked for it. */
export const requesterPort = (): Promise<Port> =>
  new Promise((resolve) => parentPort().listen((calls: MessagePort) => resolve(webPort(calls))));
