import type { Job } from '../model/job';
import { type CheckReport, checkEdits, checkLayers } from '../workspace/check/check';
import { recoverNames } from '../workspace/names/recover';
import type { Layer } from '../workspace/stack/layer';
import { modsOf, targetModOf } from '../workspace/stack/mods';
import type { Stack } from '../workspace/stack/stack';
import type { Workspace } from '../workspace/workspace';
import type { CheckOptions } from './types/options';

export type CheckScope = NonNullable<CheckOptions['scope']>;

/**
 * The folders of sources on top, or else the mod that edits go into or the top one, with the loose files above it.
 * Without a mod, it is the top database with all above it, or the top archive.
 */
function modLayersOf(stack: Stack): readonly Layer[] {
  const { layers } = stack.catalog;
  const own = (targetModOf(stack) ?? modsOf(stack).at(-1))?.layers;
  const sources = layers.slice(layers.findLastIndex(({ isSource }) => !isSource) + 1);
  if (sources.length > 0 && !sources.some((layer) => own?.includes(layer))) return sources;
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
