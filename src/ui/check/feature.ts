import { ListChecks } from 'lucide-react';
import { lazy } from '../controls/lazy';
import type { Feature } from '../feature';

export const check: Feature = {
  tools: [
    { id: 'check', icon: ListChecks, label: 'Check', isOffered: () => true, View: lazy(() => import('./Check')) },
  ],
};
