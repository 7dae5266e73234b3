import { existsSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { invalid } from '../../bytes/errors';
import { MiB } from '../../bytes/limits';
import type { SourceSpec } from '../../bytes/source';
import { clientOf, invokeLocally } from '../../workspace/service';
import type { Layer } from '../../workspace/stack/layer';
import { Workspace } from '../../workspace/workspace';
import type { Disk, FoundSource, Session } from '../session';
import type { Thread } from '../threads/protocol';
import { ThreadPool } from '../threads/thread-pool';
import { writeChecked } from './archive-file';
import { diskTarget } from './disk-target';
import { specOfFile, startNodeHost } from './file-system';
import { archivesNamed, filesBelow, isFolder } from './folder-inputs';
import { NODE_TASKS, nodePort } from './threads';

/** Below this, the work is done before threads would have started. */
const MIN_BYTES_FOR_THREADS = 6 * MiB;
const MAX_THREADS = 8;

const areLarge = (sources: readonly SourceSpec[]): boolean =>
  sources.reduce((sum, { size }) => sum + size, 0) >= MIN_BYTES_FOR_THREADS;

const partsOf = (source: SourceSpec): SourceSpec[] => ('parts' in source ? source.parts : [source]);

function startThread(): Thread {
  // The build puts every script for Node in one folder. The caller's flags, such as --input-type, may not suit a thread.
  const worker = new Worker(join(import.meta.dirname, 'pool-thread.js'), { execArgv: [] });
  const port = nodePort(worker);
  return {
    send: port.send,
    listen(receive) {
      port.listen(receive);
      // An idle thread must not keep the process alive. This comes last, since listening undoes it.
      worker.unref();
    },
    onCrash: (report) => void worker.on('error', (error: Error) => report(error.message)),
    terminate: () => void worker.terminate(),
  };
}

/** Keeps the process alive until the threads have answered. */
async function keepingAlive<T>(answer: Promise<T>): Promise<T> {
  using _timer = setInterval(() => {}, 60_000);
  return await answer;
}

/** A session with the file system, which does large jobs on threads. */
export class NodeSession implements Session {
  readonly workspace: Workspace;
  readonly disk: Disk;
  private isClosed = false;
  private readonly otherSources = new Set<SourceSpec>();
  private readonly threads = new ThreadPool(Math.min(MAX_THREADS, availableParallelism()), startThread);

  constructor() {
    const host = startNodeHost();
    const locally = invokeLocally(NODE_TASKS, host);
    const tasks = clientOf<typeof NODE_TASKS>(async (request, call) => {
      // A job that is still running would start new threads, which nothing would end.
      if (this.isClosed) throw invalid('these archives have been closed');
      // A save comes here only if it is large, and its tasks need none of the open archives.
      const usesThreads = request.group === 'save' || this.usesThreads;
      return usesThreads ? keepingAlive(this.threads.invoke(request, call)) : locally(request, call);
    });
    this.workspace = new Workspace(host, { size: this.threads.size, tasks });
    this.disk = {
      find: findOnDisk,
      exists: existsSync,
      sourceOf: specOfFile,
      folderTarget: (root, overwrite) => diskTarget(tasks, root, overwrite),
      checkOutput: (path, overwrite) => this.checkOutput(path, overwrite),
      writeArchive: writeChecked,
    };
  }

  /** Lets the threads start while this one reads the directories. A game's folder is taken to be large. */
  expectToRead(paths: readonly string[]): void {
    if (paths.some(isFolder) || areLarge([...archivesNamed(paths).values()])) this.threads.startAll();
  }

  alsoReads(layers: readonly Layer[]): void {
    for (const { input } of layers) this.otherSources.add(input.source);
  }

  close(): void {
    this.isClosed = true;
    this.threads.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  private get sources(): SourceSpec[] {
    return [...this.workspace.layers.map(({ input }) => input.source), ...this.otherSources].flatMap(partsOf);
  }

  /** Node cannot hand a Blob that is backed by a file to another thread. */
  private get usesThreads(): boolean {
    const { sources } = this;
    return areLarge(sources) && !sources.some((source) => source instanceof Blob);
  }

  private checkOutput(path: string, overwrite: boolean): void {
    if (this.sources.some((source) => 'path' in source && isSameFile(source.path, path)))
      throw invalid(`${path} is an open archive, which is never written over`);
    if (!overwrite && existsSync(path))
      throw invalid(`${path} exists already and was left as it is. --overwrite replaces it`);
  }
}

export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => statSync(path, { throwIfNoEntry: false, bigint: true }));
  return first !== undefined && first.dev === second?.dev && first.ino === second.ino;
}

function findOnDisk(paths: readonly string[]): Map<string, FoundSource> {
  const found = new Map<string, FoundSource>();
  for (const [name, source] of archivesNamed(paths))
    found.set(name, { name, archive: { path: basename(name), source } });
  for (const name of paths.filter(isFolder))
    found.set(name, { name, folder: filesBelow(name, dirname(resolve(name))) });
  return found;
}
