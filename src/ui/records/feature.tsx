import { Unlink } from 'lucide-react';
import { lazy } from '../controls/lazy';
import { type Feature, Rank } from '../feature';

const Texts = lazy(() => import('./Texts'));

export const records: Feature = {
  viewers: { record: lazy(() => import('./RecordViewer')) },
  fileTabs: [
    {
      id: 'used-by',
      label: 'Used by',
      // After the hex view, where that is all that a file has.
      rank: ({ stack, file }) => (stack.hasRecords ? (file.shapes.length > 0 ? Rank.extra : Rank.hex + 1) : undefined),
      View: lazy(() => import('./UsedBy')),
    },
  ],
  tools: [
    {
      id: 'dangling',
      icon: Unlink,
      label: 'Dangling links',
      isOffered: ({ hasRecords }) => hasRecords,
      View: lazy(() => import('./DanglingLinks')),
    },
  ],
  Companion: ({ stack }) => stack.hasRecords && <Texts key={stack.id} stack={stack} />,
};
