import { toFailure } from '../../bytes/errors';
import type { NameRecovery } from '../../model/archive';
import type { Job } from '../../model/job';
import { runBatches } from '../bulk/run-batches';
import { resident } from '../service';
import { Catalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';
import { applyListfile, wantsNames } from './listfile';

/** What has been tried for a layer, so that asking again costs nothing. */
interface Attempts {
  scanned: Set<number>;
  /** How many entries were nameless when scanning last ended. */
  leftNameless?: number;
}

const attempts = new WeakMap<Layer, Attempts>();
const offered = new WeakMap<Layer, WeakSet<object>>();

/**
 * Finds names for a stack's nameless entries: in earlier listfiles and the other open archives, then in the entries' own contents.
 * Calls queue up, so an export that calls this waits for a recovery that is under way.
 */
export function recoverNames(workspace: Workspace, stack: Stack, job: Job): Promise<void> {
  return stack.recovering.run(async () => {
    await tryListfiles(workspace, stack, job);
    for (const layer of stack.layers) borrowNames(workspace, stack, layer);
    for (const layer of stack.layers) await scanContents(workspace, stack, layer, job);
    for (const layer of stack.layers) borrowNames(workspace, stack, layer);
  });
}

function offeredTo(layer: Layer): WeakSet<object> {
  const tried = offered.get(layer) ?? new WeakSet();
  offered.set(layer, tried);
  return tried;
}

async function tryListfiles(workspace: Workspace, stack: Stack, job: Job): Promise<void> {
  for (const list of workspace.listfiles) {
    const untried = stack.layers.filter((layer) => wantsNames(layer) && !offeredTo(layer).has(list));
    if (untried.length === 0) continue;
    for (const layer of untried) offeredTo(layer).add(list);
    await applyListfile(workspace, workspace.host.open(list), job).catch((error) => {
      // The list may have been moved or changed since it was dropped.
      if (toFailure(error).kind !== 'unreadable') throw error;
    });
  }
}

function borrowNames(workspace: Workspace, stack: Stack, layer: Layer): void {
  const tried = offeredTo(layer);
  for (const other of workspace.layers) {
    const { names } = other.archive.entries;
    if (other === layer || other.decoder !== layer.decoder || tried.has(names) || !wantsNames(layer)) continue;
    tried.add(names);
    if (layer.archive.names?.recovery.offer(names)) stack.changed();
  }
}

async function scanContents(workspace: Workspace, stack: Stack, layer: Layer, job: Job): Promise<void> {
  const recovery = layer.archive.names?.recovery;
  const state = attempts.get(layer) ?? { scanned: new Set() };
  attempts.set(layer, state);
  // A new name can be the key to an entry that holds further names.
  while (recovery && recovery.namelessCount > 0 && recovery.namelessCount !== state.leftNameless) {
    state.leftNameless = recovery.namelessCount;
    const { entries } = layer.archive;
    try {
      await scanOnce(workspace, layer, recovery, state.scanned, job);
    } finally {
      // Whoever cancels a scan does not want the next export to start it again.
      if (job.signal.aborted) state.leftNameless = recovery.namelessCount;
      if (layer.archive.entries !== entries) stack.changed();
    }
  }
}

function scanOnce(
  { pool }: Workspace,
  layer: Layer,
  recovery: NameRecovery,
  scanned: Set<number>,
  job: Job,
): Promise<void> {
  const entries = recovery.entriesToScan().filter((entry) => !scanned.has(entry));
  const wanted = resident(recovery.wanted());
  // Alone in a catalog, a layer's file numbers are its entry numbers.
  return runBatches(new Catalog([layer.unedited()]), entries, pool, job, {
    run: ({ batch }, signal) => pool.tasks.names.findClues({ batch, wanted }, { signal }),
    take(outcomes, { files }) {
      outcomes.forEach((outcome, index) => {
        if (outcome.failure) return;
        scanned.add(files[index]);
        recovery.learn(files[index], outcome.value);
      });
      return recovery.namelessCount === 0 ? 'stop' : undefined;
    },
  });
}
