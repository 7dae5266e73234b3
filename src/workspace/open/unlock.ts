import { concerning, invalid } from '../../bytes/errors';
import { checkLimit, KiB } from '../../bytes/limits';
import type { ByteSource } from '../../bytes/source';
import type { Secret } from '../../model/format';
import type { Job } from '../../model/job';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';
import { openLayer } from './open-layer';

export async function readKeyFile(source: ByteSource): Promise<Secret> {
  checkLimit("the key file's size", source.size, 4 * KiB);
  return { keyFile: await source.read(0, source.size) };
}

/**
 * Opens the stacks' archives again with a secret, since a server locks all of its own with one.
 * Fails, with the first reason, only if none accepts it. Returns the stacks that changed.
 */
export async function unlock(
  workspace: Workspace,
  stacks: readonly Stack[],
  secret: Secret,
  job: Job,
): Promise<Stack[]> {
  const unlocked = new Set<Stack>();
  let refusal: Error | undefined;
  for (const stack of stacks) {
    for (const layer of stack.layers.filter(({ archive }) => archive.locks?.takesSecret)) {
      try {
        layer.original = (await openLayer(layer.input, workspace.host, { job, secret })).archive;
        layer.secret = secret;
        stack.changed();
        unlocked.add(stack);
      } catch (error) {
        job.signal.throwIfAborted();
        refusal ??= concerning(layer.name, error);
      }
    }
  }
  if (unlocked.size === 0) throw refusal ?? invalid('no open archive takes a key. Open the locked archive first');
  return [...unlocked];
}

export async function unlockAny(workspace: Workspace, keyFile: ByteSource, job: Job): Promise<Stack[]> {
  return unlock(workspace, workspace.stacks, await readKeyFile(keyFile), job);
}
