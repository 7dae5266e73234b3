import type { ReactNode } from 'react';
import { useStorageState } from './storing';

export function StorageStatus(): ReactNode {
  const isStoring = useStorageState(({ pendingCount }) => pendingCount > 0);
  return isStoring && <span className="keeping-status">Keeping the edits in the browser…</span>;
}
