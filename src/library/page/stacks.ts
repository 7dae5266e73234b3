import { type Bytes, standalone } from '../../bytes/arrays';
import { blobSource } from '../../bytes/source';
import { gameOf } from '../../games';
import { writeListfile } from '../../workspace/names/listfile';
import { recoverNames } from '../../workspace/names/recover';
import { type Opened, type OpenRequest, openFiles } from '../../workspace/open/open-files';
import { cameInFolder, isMeantToOpen } from '../../workspace/open/roles';
import { readKeyFile, unlock } from '../../workspace/open/unlock';
import type { Call } from '../../workspace/service';
import type { Input } from '../../workspace/stack/layer';
import type { Workspace } from '../../workspace/workspace';
import type { FileAddress } from './files';
import { type StackView, viewOf } from './views';

/** The answer to every call that changes what is open. */
export interface StacksUpdate {
  stacks: StackView[];
  /** The stack to look at now. */
  show?: number;
}

export type GivenSecret = { password: string } | { keyFile: Blob };

const secretFrom = async (given: GivenSecret): ReturnType<typeof readKeyFile> =>
  'keyFile' in given ? readKeyFile(blobSource(given.keyFile)) : given;

export function view(_: null, _call: Call, workspace: Workspace): StacksUpdate {
  return { stacks: viewOf(workspace) };
}

export const areMeantToOpen = (
  { stack, inputs }: { stack: number; inputs: Input[] },
  _call: Call,
  workspace: Workspace,
): Promise<boolean> => isMeantToOpen(inputs, workspace.stack(stack), workspace.host);

export async function open(
  request: Omit<OpenRequest, 'secret'> & { secret?: GivenSecret },
  call: Call,
  workspace: Workspace,
): Promise<StacksUpdate & Omit<Opened, 'stacks'>> {
  const secret = request.secret && (await secretFrom(request.secret));
  const openDrop = request.inputs.some(cameInFolder) ? (await import('./sources')).openWithSources : openFiles;
  const opened = await openDrop(workspace, { ...request, secret }, call);
  return { ...opened, stacks: viewOf(workspace), show: opened.stacks[0]?.id };
}

export async function openInside(
  { stack, file }: FileAddress,
  call: Call,
  workspace: Workspace,
): Promise<StacksUpdate> {
  const { openNested } = await import('../../workspace/open/open-nested');
  const catalog = workspace.catalog(stack);
  const { id } = await openNested(workspace, catalog, catalog.fileOf(file), call);
  return { stacks: viewOf(workspace), show: id };
}

export function closeLayer(layer: number, _call: Call, workspace: Workspace): StacksUpdate {
  const found = workspace.locate(layer);
  workspace.remove(found.stack, found.layer);
  return { stacks: viewOf(workspace) };
}

export function closeStack(stack: number, _call: Call, workspace: Workspace): StacksUpdate {
  workspace.closeStack(stack);
  return { stacks: viewOf(workspace) };
}

export function forgetUnopened(
  input: { stack: number; path: string },
  _call: Call,
  workspace: Workspace,
): StacksUpdate {
  const stack = workspace.stack(input.stack);
  stack.unopened.delete(input.path);
  stack.changed();
  return { stacks: viewOf(workspace) };
}

/** Without `stack`, the layer gets a new one. Without `position`, it goes on top. */
export function moveLayer(
  input: { layer: number; stack?: number; position?: number },
  _call: Call,
  workspace: Workspace,
): StacksUpdate {
  const { stack: from, layer } = workspace.locate(input.layer);
  const to =
    input.stack === undefined ? workspace.addStack(gameOf(layer), from.takesMore) : workspace.stack(input.stack);
  to.place(layer, input.position);
  if (to !== from) workspace.remove(from, layer);
  return { stacks: viewOf(workspace), show: to.id };
}

export function setEnabled(
  input: { layer: number | number[]; enabled: boolean },
  _call: Call,
  workspace: Workspace,
): StacksUpdate {
  for (const { stack, layer } of [input.layer].flat().map((id) => workspace.locate(id)))
    stack.setEnabled(layer, input.enabled);
  return { stacks: viewOf(workspace) };
}

/** Without `withText`, only the spelling of the names changes. */
export function setCodePage(
  input: { layers: number[]; codePage: string; withText?: boolean },
  _call: Call,
  workspace: Workspace,
): StacksUpdate {
  for (const { stack, layer } of input.layers.map((id) => workspace.locate(id))) {
    if (input.withText) layer.chooseCodePage(input.codePage);
    else layer.codePage = input.codePage;
    stack.changed();
  }
  return { stacks: viewOf(workspace) };
}

export async function giveSecret(
  input: { stack: number; secret: GivenSecret },
  call: Call,
  workspace: Workspace,
): Promise<StacksUpdate> {
  await unlock(workspace, [workspace.stack(input.stack)], await secretFrom(input.secret), call);
  return { stacks: viewOf(workspace) };
}

export async function recover(stack: number, call: Call, workspace: Workspace): Promise<StacksUpdate> {
  await recoverNames(workspace, workspace.stack(stack), call);
  return { stacks: viewOf(workspace) };
}

export function listNames(layer: number, _call: Call, workspace: Workspace): Bytes {
  return standalone(writeListfile(workspace.locate(layer).layer));
}
