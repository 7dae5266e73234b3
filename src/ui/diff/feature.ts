import { FileDiff, GitCompareArrows } from 'lucide-react';
import { lazy } from '../controls/lazy';
import type { Feature } from '../feature';

export const diff: Feature = {
  tools: [
    {
      id: 'diff',
      icon: GitCompareArrows,
      label: 'Diff',
      isOffered: () => true,
      View: lazy(() => import('./DiffTool')),
    },
    {
      id: 'changes',
      icon: FileDiff,
      label: 'Changes',
      isOffered: ({ layers }) => layers.some(({ editCount }) => editCount > 0),
      View: lazy(() => import('./EditsTool')),
    },
  ],
};
