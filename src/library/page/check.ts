import type { Call } from '../../workspace/service';
import type { Workspace } from '../../workspace/workspace';
import { type CheckScope, checkStack } from '../check';

export const run = (
  { stack, scope }: { stack: number; scope: CheckScope },
  call: Call,
  workspace: Workspace,
): ReturnType<typeof checkStack> => checkStack(workspace, workspace.stack(stack), scope, call);
