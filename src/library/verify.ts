import type { Job } from '../model/job';
import { recoverNames } from '../workspace/names/recover';
import type { Stack } from '../workspace/stack/stack';
import { type VerifyResult, verify } from '../workspace/verify/verify';
import type { Workspace } from '../workspace/workspace';

/** Names are recovered first, since an encrypted entry may not be readable without its own. */
export async function verifyStack(workspace: Workspace, stack: Stack, job: Job): Promise<VerifyResult> {
  await recoverNames(workspace, stack, job);
  return verify(stack, workspace.pool, job);
}
