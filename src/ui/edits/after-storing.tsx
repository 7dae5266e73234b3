import type { LayerView } from '../../library/page/views';
import { Button } from '../controls/Button';
import { closeDialog, Dialog, openDialog } from '../controls/Dialog';
import { storeEdits, useStorageState } from './storing';

/** Calls `close` once the edits of `layers` are stored, or the user has agreed to lose those that are not. */
export async function afterStoring(layers: readonly LayerView[], close: () => void): Promise<void> {
  if (useStorageState.getState().pendingCount > 0) await storeEdits();
  const unkept = useStorageState.getState().unkept.filter(({ layer }) => layers.some(({ id }) => id === layer));
  if (unkept.length === 0) return close();
  const closeAnyway = (): void => {
    closeDialog();
    close();
  };
  openDialog(
    <Dialog title="Lose these edits?">
      <div className="dialog-form">
        {unkept.map(({ layer, message }) => (
          <p key={layer}>{message}.</p>
        ))}
        <footer>
          <Button look="outlined" onClick={closeAnyway}>
            Close and lose them
          </Button>
          <Button look="primary" onClick={closeDialog}>
            Keep it open
          </Button>
        </footer>
      </div>
    </Dialog>,
  );
}
