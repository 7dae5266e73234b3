import type { Call } from '../../workspace/service';
import type { FileRef } from '../../workspace/stack/catalog';
import type { Workspace } from '../../workspace/workspace';
import { filesOfAlias } from '../links';

/** For a name that no file has: the file that the game loads in its place, and then the table that says so. */
export async function find(
  { stack: id, typed }: { stack: number; typed: string },
  call: Call,
  workspace: Workspace,
): Promise<{ file: FileRef; path: string }[]> {
  const stack = workspace.stack(id);
  const { catalog } = stack;
  const files = await filesOfAlias(workspace, stack, typed.trim(), call);
  return files.map((file) => ({ file: catalog.refOf(file), path: catalog.path(file) }));
}
