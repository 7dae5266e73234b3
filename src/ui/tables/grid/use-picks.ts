import { useEffect, useEffectEvent } from 'react';
import type { GridRequest } from '../../../library/page/tables';
import { api } from '../../api';
import { useCall } from '../../hooks/use-call';
import { currentStack, useStore } from '../../state/store';
import { toggled } from '../view/columns';
import type { GridState, UpdateGrid } from '../view/grid-state';
import type { SheetView } from '../view/sheet-view';

/** The rows that are picked for comparing. Those that a query excludes are let go, since they cannot be seen. */
export function usePicks(
  request: GridRequest,
  state: GridState,
  update: UpdateGrid,
): Pick<SheetView, 'picked' | 'onPick'> {
  const { source } = request;
  const catalogRevision = useStore((all) => currentStack(all)?.catalogRevision);
  // A setting such as "the first row is a header" numbers the rows anew.
  const revision = JSON.stringify([catalogRevision, 'settings' in source && source.settings]);
  const picked = state.picked?.revision === revision ? state.picked.ids : [];

  const { value, pending } = useCall(api.tables.matching, picked.length > 0 ? { ...request, ids: picked } : undefined);
  const matching = pending ? undefined : value;
  const keepOnly = useEffectEvent((ids: number[]) => {
    if (ids.length < picked.length) update({ picked: { revision, ids } });
  });
  useEffect(() => matching && keepOnly(matching), [matching]);

  return { picked, onPick: (id) => update({ picked: { revision, ids: toggled(picked, id) } }) };
}
