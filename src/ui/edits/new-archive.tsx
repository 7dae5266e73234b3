import { openDialog } from '../controls/Dialog';
import { lazy } from '../controls/lazy';

const NewArchiveDialog = lazy(() => import('./NewArchiveDialog'));

export const showNewArchiveDialog = (): void => openDialog(<NewArchiveDialog />);
