import type { Bytes } from '../../bytes/arrays';
import { type ExportResult, exportFiles } from '../../workspace/export/export-files';
import { type FolderStep, folderTarget } from '../../workspace/export/folder-target';
import { type ExportOptions, planExport } from '../../workspace/export/plan';
import type { ExportTarget } from '../../workspace/export/target';
import { zipTarget } from '../../workspace/export/zip-target';
import { recoverNames } from '../../workspace/names/recover';
import type { Call } from '../../workspace/service';
import { filesIn, type Scope } from '../../workspace/tree/scope';
import { type VerifyResult, verify as verifyStack } from '../../workspace/verify/verify';
import type { Workspace } from '../../workspace/workspace';

export interface ExportRequest extends ExportOptions {
  stack: number;
  scope: Scope;
}

async function exportTo(
  target: ExportTarget,
  request: ExportRequest,
  call: Call<never>,
  workspace: Workspace,
): Promise<ExportResult> {
  const stack = workspace.stack(request.stack);
  await recoverNames(workspace, stack, call);
  const { catalog } = stack;
  const plan = await planExport(catalog, await filesIn(catalog, request.scope), target.destination, call, request);
  return exportFiles(plan, target, workspace.pool, call);
}

export function exportZip(request: ExportRequest, call: Call<Bytes>, workspace: Workspace): Promise<ExportResult> {
  return exportTo(zipTarget(workspace.pool, call.emit), request, call, workspace);
}

export function exportFolder(
  request: ExportRequest,
  call: Call<FolderStep>,
  workspace: Workspace,
): Promise<ExportResult> {
  return exportTo(folderTarget(workspace.pool, call.emit), request, call, workspace);
}

export async function verify(stack: number, call: Call, workspace: Workspace): Promise<VerifyResult> {
  await recoverNames(workspace, workspace.stack(stack), call);
  return verifyStack(workspace.stack(stack), workspace.pool, call);
}
