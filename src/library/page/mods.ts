import type { Bytes } from '../../bytes/arrays';
import { zipTarget } from '../../workspace/export/zip-target';
import type { Call } from '../../workspace/service';
import type { Workspace } from '../../workspace/workspace';
import { type BuildPart, type BuildPlan, planBuild } from '../build';
import { renameMod, startMod } from '../mod';
import type { StacksUpdate } from './stacks';
import { viewOf } from './views';

export async function start(stack: number, call: Call, workspace: Workspace): Promise<StacksUpdate> {
  await startMod(workspace, workspace.stack(stack), call);
  return { stacks: viewOf(workspace) };
}

/** With `false`, each file is edited in its own archive. */
export function choose(
  { stack, mod }: { stack: number; mod: string | false },
  _call: Call,
  workspace: Workspace,
): StacksUpdate {
  workspace.stack(stack).chosenMod = mod;
  return { stacks: viewOf(workspace) };
}

export function rename(
  input: { stack: number; mod: string; to: string },
  _call: Call,
  workspace: Workspace,
): StacksUpdate {
  renameMod(workspace.stack(input.stack), input.mod, input.to);
  return { stacks: viewOf(workspace) };
}

export interface PartView extends Omit<BuildPart, 'layer'> {
  layer: number;
  editCount: number;
  /** What compiling a folder of sources had to tell. */
  notes: readonly string[];
}

export interface PlanView extends Omit<BuildPlan, 'parts'> {
  parts: PartView[];
}

export async function plan(stack: number, _call: Call, workspace: Workspace): Promise<PlanView> {
  const { parts, ...rest } = await planBuild(workspace.stack(stack));
  return {
    ...rest,
    parts: parts.map(({ layer, ...part }) => ({
      ...part,
      layer: layer.id,
      editCount: part.entry === undefined ? layer.edits.count : 1,
      notes: layer.isSource ? [layer.original.loss ?? [], layer.original.warnings].flat() : [],
    })),
  };
}

/** Emits a ZIP of archives that have been written and checked. */
export async function zip(
  files: { place: string; written: Blob }[],
  call: Call<Bytes>,
  { pool }: Workspace,
): Promise<void> {
  const target = zipTarget(pool, call.emit);
  for (const { place, written } of files) {
    await target.writeFile(place, async (write) => {
      const reader = written.stream().getReader();
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        call.signal.throwIfAborted();
        await write(next.value);
      }
    });
  }
  await target.finish();
}
