import { Package } from 'lucide-react';
import { lazy } from '../controls/lazy';
import type { Feature } from '../feature';

export const lists: Feature = {
  tools: [
    {
      id: 'items',
      icon: Package,
      label: 'Items',
      isOffered: ({ hasLists }) => hasLists,
      View: lazy(() => import('./Lists')),
    },
  ],
};
