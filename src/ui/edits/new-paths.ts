import type { NodeRef } from '../../library/page/tree';
import { folderOf } from '../../model/paths';
import { api } from '../api';
import { goTo } from '../state/navigation';
import { applyChange, expandTo } from '../state/stacks';
import { asFolder } from './added-folders';
import { pickAndAdd } from './commands';
import { showNewPathDialog } from './dialogs';

export async function askToDuplicate(stack: number, node: NodeRef): Promise<void> {
  const path = 'folder' in node ? node.folder.slice(0, -1) : await api.files.path({ stack, file: node.file });
  showNewPathDialog({
    title: 'Duplicate',
    suggested: 'folder' in node ? `${path}_copy` : path.replace(/(\.[^./]*)?$/, '_copy$1'),
    verb: 'Duplicate',
    async onSubmit(to) {
      const { copy, ...edited } = await api.edits.duplicate({ stack, node, to });
      await applyChange(edited);
      expandTo(stack, copy ? folderOf(to) : asFolder(to));
      goTo(copy ? { file: copy } : { folder: asFolder(to) });
    },
  });
}

export const askForNewFolder = (parent: string): void =>
  showNewPathDialog({
    title: 'New folder',
    suggested: `${parent}new_folder`,
    hint: 'An archive holds no empty folders, so choose its first files.',
    verb: 'Choose files…',
    onSubmit: async (path) => pickAndAdd(asFolder(path)),
  });
