import { openScanned, openUnreadable } from '../../workspace/open/rescue';
import type { Call } from '../../workspace/service';
import type { Input } from '../../workspace/stack/layer';
import type { Workspace } from '../../workspace/workspace';
import type { StacksUpdate } from './stacks';
import { viewOf } from './views';

export async function examine(input: Input, call: Call, workspace: Workspace): Promise<StacksUpdate> {
  const { id } = await openUnreadable(workspace, input, call);
  return { stacks: viewOf(workspace), show: id };
}

export async function scan(layer: number, call: Call, workspace: Workspace): Promise<StacksUpdate> {
  const { id } = await openScanned(workspace, layer, call);
  return { stacks: viewOf(workspace), show: id };
}
