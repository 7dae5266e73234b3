import { Worker } from 'node:worker_threads';

export interface Options {
  /** For all targets together. */
  cases: number;
  seed: number;
  /** Of the targets. None means all. */
  names: string[];
  /** The one case to run. */
  only?: number;
}

export interface Order extends Options {
  resume?: { target: string; index: number };
  /** Shared with the watchdog: the case that runs, and how many of its target have ended and have been accepted. */
  current: Int32Array;
}

export interface Finding {
  target: string;
  index: number;
  sample?: string;
  problem: string;
}

export interface Tally {
  target: string;
  cases: number;
  /** Those that were not refused outright. Without any, a target does not get past the first check. */
  accepted: number;
}

export type Report =
  | { kind: 'start'; target: string }
  | ({ kind: 'finding' } & Omit<Finding, 'target'>)
  | ({ kind: 'end' } & Omit<Tally, 'target'>);

interface Listener {
  onFinding(finding: Finding): void;
  onTally(tally: Tally): void;
}

const HEAP_MEGABYTES = 512;
/** Of processor time, so that a busy machine makes no hang. */
const HANG_SECONDS = 5;
const WATCH_MILLISECONDS = 250;

const WORKER_URL = new URL('./worker.ts', import.meta.url).href;
const BOOTSTRAP = `import('tsx/esm/api').then(({ register }) => (register(), import(${JSON.stringify(WORKER_URL)})))`;

/** Runs until the end, or until a case hangs or ends the thread. Then it gives that case. */
function runThread(order: Order, { onFinding, onTally }: Listener): Promise<Finding | undefined> {
  const resourceLimits = { maxOldGenerationSizeMb: HEAP_MEGABYTES };
  const worker = new Worker(BOOTSTRAP, { eval: true, workerData: order, resourceLimits, execArgv: [] });
  let target: string | undefined;
  let problem: string | undefined;
  let watched = { place: '', usage: process.cpuUsage() };
  const watchdog = setInterval(() => {
    const place = `${target} ${order.current[0]}`;
    if (!target || place !== watched.place) watched = { place, usage: process.cpuUsage() };
    else if (process.cpuUsage(watched.usage).user > HANG_SECONDS * 1e6) {
      problem = `no answer within ${HANG_SECONDS} s`;
      void worker.terminate();
    }
  }, WATCH_MILLISECONDS);

  worker.on('message', (report: Report) => {
    if (report.kind === 'start') target = report.target;
    else if (report.kind === 'finding') onFinding({ ...report, target: target as string });
    else {
      onTally({ ...report, target: target as string });
      target = undefined;
    }
  });
  worker.on('error', (error) => (problem = error.stack));
  return new Promise((resolve, reject) => {
    worker.on('exit', () => {
      clearInterval(watchdog);
      if (target) resolve({ target, index: order.current[0], problem: problem ?? 'a promise was never settled' });
      else if (problem) reject(new Error(problem));
      else resolve(undefined);
    });
  });
}

/** Runs the cases on one thread, which is replaced when a case takes it down. */
export async function fuzz(options: Options, listener: Listener): Promise<void> {
  const order: Order = { ...options, current: new Int32Array(new SharedArrayBuffer(12)) };
  for (let fatal = await runThread(order, listener); fatal; fatal = await runThread(order, listener)) {
    listener.onFinding(fatal);
    order.current[1]++;
    order.resume = { target: fatal.target, index: fatal.index + 1 };
  }
}
