import type { Change } from '../../workers/api/stacks';
import type { LayerView } from '../../workers/api/views';
import { notify } from '../state/messages';
import { change } from '../state/stacks';

/** Takes over the closing of `layers`, and says what becomes of their edits. */
export async function close(layers: readonly LayerView[], closing: Promise<Change>): Promise<void> {
  await change(closing);
  const edited = layers.filter(({ editCount }) => editCount > 0);
  if (edited.length > 0)
    notify(
      `Any unsaved edits are offered again when you reopen ${edited.length === 1 ? edited[0].name : 'these archives'}`,
    );
}
