import type { ReactNode } from 'react';
import { useKeeping } from './keeping';

export function KeepingStatus(): ReactNode {
  const isStoring = useKeeping(({ pendingCount }) => pendingCount > 0);
  return isStoring && <span className="keeping-status">Keeping the edits in the browser…</span>;
}
