import { type Contents, contentsOf } from '../../workspace/overview/contents';
import { partsOf, type SizedPart } from '../../workspace/overview/sizes';
import type { Call } from '../../workspace/service';
import { rootOf } from '../../workspace/tree/folders';
import type { Workspace } from '../../workspace/workspace';

export interface FolderOverview extends Contents {
  parts: SizedPart[];
}

export async function ofFolder(
  { stack, folder: path }: { stack: number; folder: string },
  call: Call,
  workspace: Workspace,
): Promise<FolderOverview> {
  const catalog = workspace.catalog(stack);
  const folder = rootOf(catalog).find(path);
  if (!folder) return { kinds: [], classes: [], parts: [] };
  return { ...(await contentsOf(catalog, folder.descendants, call)), parts: await partsOf(catalog, folder, call) };
}
