import { ArrowRight, type LucideIcon, Minus, Pencil, Plus, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ChangeKind } from '../../workspace/diff/change';

const ICONS: Record<ChangeKind, LucideIcon> = {
  changed: Pencil,
  added: Plus,
  removed: Minus,
  moved: ArrowRight,
  unreadable: TriangleAlert,
};

export function KindMark({ kind }: { kind: ChangeKind }): ReactElement {
  const Icon = ICONS[kind];
  return <Icon aria-hidden className={`diff-mark diff-${kind}`} />;
}
