import { Layers } from 'lucide-react';
import { lazy } from '../controls/lazy';
import type { Feature } from '../feature';

export const layers: Feature = {
  tools: [
    {
      id: 'conflicts',
      icon: Layers,
      label: 'Conflicts',
      isOffered: (stack) => stack.layers.length > 1 || stack.hasDeletions,
      View: lazy(() => import('./Conflicts')),
    },
  ],
};
