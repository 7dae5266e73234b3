import { invalid } from '../bytes/errors';
import type { Job } from '../model/job';
import { baseName } from '../model/paths';
import { openFile } from '../workspace/decode/content';
import { tidyPath } from '../workspace/edits/naming';
import { storedFields } from '../workspace/importing/record-edits';
import type { Stack } from '../workspace/stack/stack';
import type { Workspace } from '../workspace/workspace';
import { type EditResult, edit } from './edit';

/** Copies files and records to new paths, as one step. A path that exists is refused. */
export function duplicateFiles(
  workspace: Workspace,
  stack: Stack,
  copies: readonly { file: number; path: string }[],
  job: Job,
): Promise<EditResult> {
  const label =
    copies.length === 1 ? `Duplicate ${baseName(stack.catalog.path(copies[0].file))}` : 'Duplicate a folder';
  return edit(workspace, stack, label, async (draft) => {
    const { catalog } = draft;
    for (const { file, path } of copies) {
      job.signal.throwIfAborted();
      if (catalog.find(tidyPath(path)) !== undefined) throw invalid(`${path} exists already`);
      if (catalog.layerOf(file).original.records)
        await draft.addRecord(path, await storedFields(workspace, catalog, file));
      else {
        const parts: Blob[] = [];
        for await (const chunk of (await openFile(catalog, file, workspace.host)).stream())
          parts.push(new Blob([chunk]));
        await draft.put(path, new Blob(parts));
      }
    }
  });
}
