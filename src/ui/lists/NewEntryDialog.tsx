import { type ReactNode, useState } from 'react';
import { type Failure, toFailure } from '../../bytes/errors';
import type { EntryRow, ListView } from '../../library/page/lists';
import { plural } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { closeDialog, Dialog } from '../controls/Dialog';
import { FailureBanner } from '../controls/Notices';
import { notifyOfEdit } from '../edits/undo-notice';
import { useCall } from '../hooks/use-call';
import { applyChange } from '../state/stacks';

interface Props {
  stack: number;
  list: ListView;
  like: EntryRow;
  onAdded(id: number): void;
}

export function NewEntryDialog({ stack, list, like, onAdded }: Props): ReactNode {
  const freeId = useCall(api.lists.freeId, { stack, list: list.id }).value;
  const [typed, setTyped] = useState<{ id?: string; name?: string; fileName?: string }>({});
  const [failure, setFailure] = useState<Failure>();
  const [isAdding, setAdding] = useState(false);
  if (freeId === undefined) return null;
  const { id = `${freeId}`, name = like.name } = typed;
  const { fileName = name.trim().toLowerCase().replace(/\W+/g, '_').replace(/^_|_$/g, '') + `_${id.trim()}` } = typed;

  async function add(): Promise<void> {
    setAdding(true);
    const edited = await api.lists.addLike({
      stack,
      list: list.id,
      like: like.id,
      entry: { id: Number(id), name, fileName },
    });
    closeDialog();
    await applyChange(edited);
    notifyOfEdit(`Added ${name.trim()}, in ${plural(edited.count, 'file')}`, stack);
    onAdded(Number(id));
  }
  const input = (key: keyof typeof typed, label: string, value: string): ReactNode => (
    <label>
      {label}
      <input
        type="text"
        value={value}
        spellCheck={false}
        onChange={({ target }) => setTyped({ ...typed, [key]: target.value })}
      />
    </label>
  );
  return (
    <Dialog title={`New ${list.noun} like ${like.name}`}>
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          add()
            .catch((error) => setFailure(toFailure(error)))
            .finally(() => setAdding(false));
        }}
      >
        {input('name', 'Name', name)}
        {input('id', 'Id', id)}
        {input('fileName', 'Name of its files', fileName)}
        <p className="muted">
          Its pictures, sprites and table entries are copied. The server needs an entry with the same id.
        </p>
        {failure && <FailureBanner failure={failure} />}
        <Button type="submit" look="primary" disabled={isAdding}>
          Add
        </Button>
      </form>
    </Dialog>
  );
}
