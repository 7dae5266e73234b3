import { probeArchive } from '../../archives';
import { loose, looseArchive } from '../../archives/loose';
import { concerning, toFailure } from '../../bytes/errors';
import { gameOf } from '../../games';
import type { Job } from '../../model/job';
import { type Input, Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';
import { examine, openLayer, scannableByName } from './open-layer';

const NOT_OPENED = 'Not opened';

/** Shows a file that does not open as an archive without entries, so that its bytes can be read beside the reason. */
export async function openUnreadable(workspace: Workspace, input: Input, job: Job): Promise<Stack> {
  const candidate = await examine(input, workspace.host);
  const layer = await openLayer(input, workspace.host, { job }).catch(async (error) => {
    job.signal.throwIfAborted();
    const format = (await probeArchive(candidate)) ?? scannableByName(candidate);
    const archive = { ...looseArchive([]), kind: NOT_OPENED, loss: toFailure(error).message };
    return new Layer(input, { ...loose, scan: format?.scan }, archive);
  });
  return stackOf(workspace, layer);
}

export const canScan = ({ archive, decoder, input }: Layer): boolean =>
  archive.loss !== undefined && decoder.scan !== undefined && !input.scan;

/** Opens a layer's file once more, with the intact entries that a scan finds. A layer that lists entries stays open, with its edits. */
export async function openScanned(workspace: Workspace, layerId: number, job: Job): Promise<Stack> {
  const { stack, layer } = workspace.locate(layerId);
  const scanned = await openLayer({ ...layer.input, scan: true }, workspace.host, { job, secret: layer.secret }).catch(
    (error) => Promise.reject(concerning(layer.name, error)),
  );
  if (layer.archive.kind === NOT_OPENED) workspace.remove(stack, layer);
  return stackOf(workspace, scanned);
}

function stackOf(workspace: Workspace, layer: Layer): Stack {
  const stack = workspace.addStack(gameOf(layer), false);
  stack.place(layer);
  return stack;
}
