import { Unlink } from 'lucide-react';
import { lazy } from '../controls/lazy';
import { type Feature, type FileSubject, Rank } from '../feature';
import { exportWithNeeds } from './exporting';

const hasReferences = ({ stack, file }: FileSubject): boolean =>
  (stack.hasRecords && file.shapes[0] === 'record') || file.isReferringAsset;

/** After the hex view, where that is all that a file has. */
const rankFor = ({ file }: FileSubject): number => (file.shapes.length > 0 ? Rank.extra : Rank.hex + 1);

export const links: Feature = {
  NoMatch: lazy(() => import('./AliasHint')),
  fileTabs: [
    {
      id: 'needs',
      label: 'Needs',
      rank: (subject) => (hasReferences(subject) ? rankFor(subject) : undefined),
      View: lazy(() => import('./Needs')),
    },
    {
      id: 'used-by',
      label: 'Used by',
      rank: (subject) => (subject.stack.hasLinks ? rankFor(subject) : undefined),
      View: lazy(() => import('./UsedBy')),
    },
  ],
  fileActions: (subject) =>
    hasReferences(subject) ? [{ label: 'Export with everything it needs', run: () => exportWithNeeds(subject) }] : [],
  tools: [
    {
      id: 'dangling',
      icon: Unlink,
      label: 'Dangling links',
      isOffered: ({ hasLinks }) => hasLinks,
      View: lazy(() => import('./DanglingLinks')),
    },
  ],
};
