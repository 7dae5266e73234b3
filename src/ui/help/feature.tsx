import { openDialog } from '../controls/Dialog';
import { lazy } from '../controls/lazy';
import type { Feature } from '../feature';

const GuideDialog = lazy(() => import('./GuideDialog'));

export const showGuide = (): void => openDialog(<GuideDialog />);

export const help: Feature = { actions: [{ label: 'Read the guide to this view', keys: 'F1', run: showGuide }] };
