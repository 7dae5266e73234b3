import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { concerning, invalid, toFailure } from '../bytes/errors';
import { MiB } from '../bytes/limits';
import type { SourceSpec } from '../bytes/source';
import { parseCodePage } from '../codecs/text';
import { gameOf } from '../games';
import { specOfFile, startNodeHost } from '../library/node/file-system';
import { archivesNamed, filesBelow, isFolder } from '../library/node/folder-inputs';
import { COMMAND_TASKS, nodePort } from '../library/node/threads';
import type { Secret } from '../model/format';
import { SPELLINGS } from '../model/paths';
import type { Thread } from '../workers/protocol';
import { ThreadPool } from '../workers/thread-pool';
import { lossesOf } from '../workspace/findings';
import { applyListfile } from '../workspace/names/listfile';
import { recoverNames } from '../workspace/names/recover';
import { openFiles } from '../workspace/open/open-files';
import { openLayer } from '../workspace/open/open-layer';
import { readKeyFile, unlock } from '../workspace/open/unlock';
import { type Client, clientOf, invokeLocally } from '../workspace/service';
import type { Layer, Unopened } from '../workspace/stack/layer';
import type { Stack } from '../workspace/stack/stack';
import { Workspace } from '../workspace/workspace';
import type { StackOptions } from './options';
import { clearProgress, say, sayFindings, terminalJob } from './terminal';

/** Below this, the work is done before threads would have started. */
const MIN_BYTES_FOR_THREADS = 6 * MiB;
const MAX_THREADS = 8;

const areLarge = (sources: readonly SourceSpec[]): boolean =>
  sources.reduce((sum, { size }) => sum + size, 0) >= MIN_BYTES_FOR_THREADS;

function startThread(): Thread {
  // The build puts every script of the command in one folder.
  const worker = new Worker(join(dirname(fileURLToPath(import.meta.url)), 'pool-thread.js'));
  return {
    ...nodePort(worker),
    onCrash: (report) => void worker.on('error', (error) => report(error.message)),
    terminate: () => void worker.terminate(),
  };
}

/** The workspace of one command. */
export class Session {
  readonly workspace: Workspace;
  readonly tasks: Client<typeof COMMAND_TASKS>;
  private readonly threads = new ThreadPool(Math.min(MAX_THREADS, availableParallelism()), startThread);

  constructor(private readonly options: StackOptions) {
    const host = startNodeHost();
    const locally = invokeLocally(COMMAND_TASKS, host);
    this.tasks = clientOf((request, call) => (this.isLarge ? this.threads.invoke : locally)(request, call));
    this.workspace = new Workspace(host, { size: this.threads.size, tasks: this.tasks });
  }

  /** Opens archives and game folders as one stack, in the order given, with all the names that can be found. */
  async openStack(paths: readonly string[], { readsContents = true, reportsLosses = true } = {}): Promise<Stack> {
    const { workspace, options } = this;
    const secret = await this.readSecret();
    const layers: Layer[] = [];
    const unopened: Unopened[] = [];
    const files = archivesNamed(paths);
    // They start up while this thread reads the directories. A game's folder is taken to be large.
    if (readsContents && (paths.some(isFolder) || areLarge([...files.values()]))) this.threads.startAll();
    for (const path of paths) {
      const source = files.get(path);
      if (source) layers.push(await this.openArchive(path, source, secret));
      else if (isFolder(path)) {
        const found = await this.openFolder(path);
        layers.push(...found.layers);
        unopened.push(...found.unopened);
      }
    }
    const stack = workspace.addStack(gameOf(layers[0]), false);
    for (const layer of layers) {
      if (options.codepage) layer.codePage = parseCodePage(options.codepage);
      if (options.names && layer.archive.codePage === SPELLINGS.korean) layer.codePage = SPELLINGS[options.names];
      stack.place(layer);
    }
    for (const archive of unopened) stack.addUnopened(archive);
    if (secret && layers.some(({ archive }) => archive.takesSecret))
      await unlock(workspace, [stack], secret, terminalJob('Unlocking'));
    for (const path of options.listfile ?? []) {
      await applyListfile(workspace, workspace.host.open(specOfFile(path)), terminalJob('Reading names'));
    }
    await recoverNames(workspace, stack, terminalJob('Recovering names'));
    if (reportsLosses) sayFindings(lossesOf(stack.catalog));
    return stack;
  }

  private get isLarge(): boolean {
    return areLarge(this.workspace.layers.map(({ input }) => input.source));
  }

  close(): void {
    clearProgress();
    this.threads.close();
  }

  private async readSecret(): Promise<Secret | undefined> {
    const { key } = this.options;
    if (key === undefined) return undefined;
    const isFile = /\.grfkey$/i.test(key) || existsSync(key);
    return isFile ? readKeyFile(this.workspace.host.open(specOfFile(key))) : { password: key };
  }

  private async openArchive(path: string, source: SourceSpec, secret: Secret | undefined): Promise<Layer> {
    const input = { path: basename(path), source, scan: this.options.scan };
    const open = (secret?: Secret): Promise<Layer> =>
      openLayer(input, this.workspace.host, { job: terminalJob('Opening'), secret });
    try {
      // Only an archive whose table is locked needs the secret to open; the others get it once they are stacked.
      return await open().catch((error) =>
        secret && toFailure(error).kind === 'locked' ? open(secret) : Promise.reject(error),
      );
    } catch (error) {
      throw concerning(path, error);
    }
  }

  /** The archives that the game in a folder would load, in its order, and those that do not open. */
  private async openFolder(path: string): Promise<{ layers: Layer[]; unopened: Unopened[] }> {
    const inputs = filesBelow(path, dirname(resolve(path)));
    const scratch = new Workspace(this.workspace.host, this.workspace.pool);
    const { stacks, failures, notices } = await openFiles(scratch, { inputs }, terminalJob('Opening'));
    if (stacks.length === 0)
      throw invalid(failures[0].input < 0 ? `${path}: the folder is empty` : failures[0].message);
    for (const notice of notices) say(notice);
    const [main, ...others] = stacks;
    for (const { layers } of others)
      say(`left out, as not part of the same game: ${layers.map((layer) => layer.path).join(', ')}`);
    return {
      layers: main.layers.filter(({ enabled }) => enabled),
      unopened: stacks.flatMap(({ unopened }) => [...unopened.values()]),
    };
  }
}

export async function withSession(options: StackOptions, work: (session: Session) => Promise<void>): Promise<void> {
  const session = new Session(options);
  try {
    await work(session);
  } finally {
    session.close();
  }
}
