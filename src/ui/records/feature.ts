import { lazy } from '../controls/lazy';
import type { Feature } from '../feature';

export const records: Feature = {
  viewers: { record: lazy(() => import('./RecordViewer')) },
};
