import type { StackView } from '../../library/page/views';
import { lazy } from '../controls/lazy';
import type { MenuAction } from '../controls/Menu';
import type { Feature } from '../feature';
import { showError } from '../state/messages';
import { currentStack, type Place, useStore } from '../state/store';
import { deleteSelected, pickAndAdd, pickAndReplace, redoEdit, renameSelected, undoEdit } from './commands';
import { showSaveDialog } from './dialogs';
import { showNewArchiveDialog } from './new-archive';

function duplicateShown(): void {
  const { stack, at } = useStore.getState().place as Place;
  if ('file' in at || 'folder' in at)
    import('./new-paths').then(({ askToDuplicate }) => askToDuplicate(stack, at)).catch(showError);
}

const RENAME_AND_DELETE: MenuAction[] = [
  { label: 'Rename or move…', keys: 'F2', run: renameSelected },
  { label: 'Duplicate…', run: duplicateShown },
  { label: 'Delete', keys: 'Del', run: deleteSelected },
];

const canBeEdited = ({ layers }: StackView): boolean => layers.some((layer) => layer.canBeEdited);

function save(): void {
  const stack = currentStack();
  if (stack && canBeEdited(stack)) showSaveDialog(stack);
}

export const edits: Feature = {
  fileActions({ stack, file }) {
    if (!canBeEdited(stack)) return [];
    const replace = { label: 'Replace with a file…', run: () => pickAndReplace({ stack: stack.id, file: file.ref }) };
    return file.shapes[0] === 'record' && stack.hasRecords ? RENAME_AND_DELETE : [replace, ...RENAME_AND_DELETE];
  },
  folderActions: (stack, folder) =>
    canBeEdited(stack)
      ? [
          { label: 'Add files here…', run: () => pickAndAdd(folder) },
          { label: 'Add a folder here…', run: () => pickAndAdd(folder, { folder: true }) },
          {
            label: 'New folder…',
            run: () => import('./new-paths').then(({ askForNewFolder }) => askForNewFolder(folder), showError),
          },
          ...(folder === '' ? [] : RENAME_AND_DELETE),
        ]
      : [],
  actions: [
    { label: 'Undo', keys: 'Ctrl+Z', run: undoEdit },
    { label: 'Redo', keys: 'Ctrl+Y', run: redoEdit },
    { label: 'Redo', keys: 'Ctrl+Shift+Z', isInPalette: false, run: redoEdit },
    { label: 'Save as a new archive', keys: 'Ctrl+Shift+S', run: save },
    { label: 'Start a new archive', run: showNewArchiveDialog },
    {
      label: 'Show all kept edits',
      run: () => import('./KeptEdits').then(({ showKeptEdits }) => showKeptEdits(), showError),
    },
  ],
  shortcuts: [{ keys: 'F2 Delete', label: 'In the tree: rename, delete' }],
  Companion: lazy(async () => ({ default: (await import('./KeptEdits')).KeptEdits })),
};
