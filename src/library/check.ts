import type { Job } from '../model/job';
import { type CheckReport, checkEdits, checkLayers } from '../workspace/check/check';
import { recoverNames } from '../workspace/names/recover';
import type { Layer } from '../workspace/stack/layer';
import { targetModOf } from '../workspace/stack/mods';
import type { Stack } from '../workspace/stack/stack';
import type { Workspace } from '../workspace/workspace';
import type { CheckOptions } from './types/options';

export type CheckScope = NonNullable<CheckOptions['scope']>;

/** The mod that edits go into, with the loose files above it. Without one, the top database and all above it, or the top archive. */
function modLayersOf(stack: Stack): readonly Layer[] {
  const { layers } = stack.catalog;
  const own = targetModOf(stack)?.layers;
  if (!own) return layers.slice(layers.findLastIndex(({ archive }) => archive.records));
  return layers.slice(layers.indexOf(own[0])).filter((layer) => own.includes(layer) || !layer.decoder.loadSaver);
}

/** What is missing or wrong. `archives` are those whose files were checked. */
export async function checkStack(
  workspace: Workspace,
  stack: Stack,
  scope: CheckScope,
  job: Job,
): Promise<CheckReport & { archives: string[] }> {
  await recoverNames(workspace, stack, job);
  const { layers: all } = stack.catalog;
  const layers = { mod: modLayersOf(stack), all, edits: all.filter(({ edits }) => edits.count > 0) }[scope];
  const report = await (scope === 'edits'
    ? checkEdits(stack, workspace, job)
    : checkLayers(stack, layers, workspace, job));
  return { ...report, archives: layers.map(({ name }) => name) };
}
