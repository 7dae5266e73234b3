import type { ReactElement } from 'react';
import { create } from 'zustand';
import { Button } from '../controls/Button';
import { closeDialog, Dialog } from '../controls/Dialog';

/** The notes of the next version most likely leave out the same. */
const usePatterns = create(() => ({ list: '' }));

export function LeaveOutDialog({ save }: { save(list: string): void }): ReactElement {
  const { list } = usePatterns();
  const submit = (): void => {
    closeDialog();
    save(list);
  };
  return (
    <Dialog title="Patch notes">
      <form className="dialog-form" action={submit}>
        <label>
          Fields to leave out
          <input
            type="text"
            placeholder="*Sound, *Anim*, mesh"
            spellCheck={false}
            value={list}
            onChange={({ target }) => usePatterns.setState({ list: target.value })}
          />
        </label>
        <p className="muted">
          Part them with commas; * stands for any text. A file with no other change is left out too.
        </p>
        <Button type="submit" look="primary">
          Export
        </Button>
      </form>
    </Dialog>
  );
}
