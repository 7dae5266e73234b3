import { create } from 'zustand';
import type { StorageFailure } from '../../workers/edit-storage/calls';
import { api } from '../api';
import { showError } from '../state/messages';
import { useStore } from '../state/store';

interface StorageState {
  /** How many requests to store the edits have not been answered. */
  pendingCount: number;
  unkept: StorageFailure[];
}

export const useStorageState = create<StorageState>(() => ({ pendingCount: 0, unkept: [] }));

/** `again` also tries what storage has refused before. */
export async function storeEdits({ again = false } = {}): Promise<void> {
  useStorageState.setState(({ pendingCount }) => ({ pendingCount: pendingCount + 1 }));
  await api.kept.store({ again }).then((unkept) => useStorageState.setState({ unkept }), showError);
  useStorageState.setState(({ pendingCount }) => ({ pendingCount: pendingCount - 1 }));
}

/** Has every change to the edits stored at once, and the browser ask before a reload that would lose some. */
export function keepEditsStored(): void {
  useStore.subscribe(({ stacks }, before) => {
    const hasEdits = [...stacks, ...before.stacks].some(({ layers }) => layers.some(({ editCount }) => editCount > 0));
    if (stacks !== before.stacks && hasEdits) void storeEdits();
  });
  addEventListener('beforeunload', (event) => {
    const { pendingCount, unkept } = useStorageState.getState();
    if (pendingCount > 0 || unkept.length > 0) event.preventDefault();
  });
}
