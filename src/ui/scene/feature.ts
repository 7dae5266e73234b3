import { lazy } from '../controls/lazy';
import type { Feature, ViewerProps } from '../feature';

export const scene: Feature = {
  viewers: {
    scene: lazy(() => import('./SceneViewer')),
    structure: lazy<ViewerProps<'structure'>>(() => import('./StructureViewer')),
  },
  shortcuts: [
    { keys: 'Space', label: 'Model: play or pause' },
    { keys: 'F', label: 'Model: fit it in view' },
    { keys: 'T', label: 'Model: see it from above' },
  ],
};
