import type { SaveScope } from '../../workers/api/saving';
import type { NodeRef } from '../../workers/api/tree';
import type { StackView } from '../../workers/api/views';
import { openDialog } from '../controls/Dialog';
import { lazy } from '../controls/lazy';

const SaveDialog = lazy(() => import('./SaveDialog'));
const RenameDialog = lazy(() => import('./RenameDialog'));
const NewArchiveDialog = lazy(() => import('./NewArchiveDialog'));

/** `only` fixes what is saved; otherwise the user chooses. */
export const showSaveDialog = (stack: StackView, only?: SaveScope): void =>
  openDialog(<SaveDialog stack={stack} only={only} />);

export const showRenameDialog = (stack: number, node: NodeRef): void =>
  openDialog(<RenameDialog stack={stack} node={node} />);

export const showNewArchiveDialog = (): void => openDialog(<NewArchiveDialog />);
