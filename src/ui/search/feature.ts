import { Search } from 'lucide-react';
import { lazy } from '../controls/lazy';
import { type Feature, Rank } from '../feature';
import { goTo } from '../state/navigation';
import { PALETTE } from './Palette';
import type { Question } from './runs';

const views = (): Promise<typeof import('./views')> => import('./views');

export const search: Feature = {
  tools: [
    {
      id: 'search',
      icon: Search,
      label: 'Search',
      keys: 'Ctrl+Shift+F',
      isOffered: () => true,
      View: lazy(async () => ({ default: (await views()).SearchTool })),
    },
  ],
  setTabs: [
    {
      id: 'search',
      label: 'Search here',
      rank: () => Rank.extra + 1,
      View: lazy(async () => ({ default: (await views()).SearchTab })),
    },
  ],
  fileActions: ({ file }) => [
    {
      label: 'Who mentions this file?',
      run() {
        const params: Question = { pattern: { kind: 'mention', text: file.path }, scope: { folder: '' } };
        goTo({ tool: 'search', params });
      },
    },
  ],
  actions: [PALETTE],
};
