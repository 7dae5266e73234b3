import type { Bytes } from '../../bytes/arrays';
import type { ExportResult } from '../../workspace/export/export-files';
import { type FolderStep, folderTarget } from '../../workspace/export/folder-target';
import type { ExportOptions } from '../../workspace/export/plan';
import type { ExportTarget } from '../../workspace/export/target';
import { zipTarget } from '../../workspace/export/zip-target';
import type { Call } from '../../workspace/service';
import type { VerifyResult } from '../../workspace/verify/verify';
import type { Workspace } from '../../workspace/workspace';
import { exportTo } from '../export';
import { chooseFiles, type ScopeWithNeeds } from '../links';
import { verifyStack } from '../verify';

export interface ExportRequest extends ExportOptions {
  stack: number;
  scope: ScopeWithNeeds;
}

async function exportScope(
  target: ExportTarget,
  request: ExportRequest,
  call: Call<never>,
  workspace: Workspace,
): Promise<ExportResult> {
  const stack = workspace.stack(request.stack);
  const { catalog, files, findings } = await chooseFiles(workspace, stack, request.scope, call);
  return exportTo(target, catalog, files, { ...request, findings }, workspace.pool, call);
}

export function exportZip(request: ExportRequest, call: Call<Bytes>, workspace: Workspace): Promise<ExportResult> {
  return exportScope(zipTarget(workspace.pool, call.emit), request, call, workspace);
}

export function exportFolder(
  request: ExportRequest,
  call: Call<FolderStep>,
  workspace: Workspace,
): Promise<ExportResult> {
  return exportScope(folderTarget(workspace.pool, call.emit), request, call, workspace);
}

export const verify = (stack: number, call: Call, workspace: Workspace): Promise<VerifyResult> =>
  verifyStack(workspace, workspace.stack(stack), call);
