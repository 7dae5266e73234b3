import type { StacksUpdate } from '../../library/page/stacks';
import type { LayerView } from '../../library/page/views';
import { afterTyping } from '../edits/dialogs';
import { useStorageState } from '../edits/storing';
import { notify, showError } from '../state/messages';
import { change } from '../state/stacks';
import { useStore } from '../state/store';

/** Closes `layers` by calling `closing`, once their typing is settled and their edits are stored. */
export const closeLayers = (layers: readonly LayerView[], closing: () => Promise<StacksUpdate>): void =>
  afterTyping(
    layers,
    'close',
    () =>
      void import('../edits/after-storing').then(
        ({ afterStoring }) => afterStoring(layers, () => void closeNow(layers, closing)),
        showError,
      ),
  );

/** Says what becomes of their edits. */
async function closeNow(layers: readonly LayerView[], closing: () => Promise<StacksUpdate>): Promise<void> {
  const open = useStore.getState().stacks.flatMap((stack) => stack.layers);
  const isKept = (id: number): boolean => !useStorageState.getState().unkept.some(({ layer }) => layer === id);
  const edited = open.filter(
    ({ id, editCount }) => editCount > 0 && isKept(id) && layers.some((layer) => layer.id === id),
  );
  await change(closing());
  if (edited.length > 0)
    notify(
      `Any unsaved edits are offered again when you reopen ${edited.length === 1 ? edited[0].name : 'these archives'}`,
    );
}
