import { Search } from 'lucide-react';
import { createElement } from 'react';
import { openDialog } from '../controls/Dialog';
import { lazy } from '../controls/lazy';
import { type Action, type Feature, Rank } from '../feature';
import { goTo } from '../state/navigation';
import type { Question } from './runs';

const views = (): Promise<typeof import('./views')> => import('./views');

const Palette = lazy(async () => ({ default: (await import('./Palette')).Palette }));

export const PALETTE: Action = {
  label: 'Go to a file or an action',
  keys: 'Ctrl+K',
  run: () => openDialog(createElement(Palette)),
};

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
