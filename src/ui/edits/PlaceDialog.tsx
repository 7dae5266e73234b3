import { Fragment, type ReactElement, useEffect, useMemo, useState } from 'react';
import { formatCount, plural } from '../../model/wording';
import type { Input } from '../../workspace/stack/layer';
import { api } from '../api';
import { Button } from '../controls/Button';
import { closeDialog, Dialog } from '../controls/Dialog';
import { showError } from '../state/messages';
import { asFolder, type PlacedFolder } from './added-folders';

interface Props {
  folders: PlacedFolder[];
  /** Absent for an archive that is yet to be made. */
  stack?: number;
  onConfirm(files: Input[]): unknown;
}

export default function PlaceDialog({ folders, stack, onConfirm }: Props): ReactElement {
  const [typed, setTyped] = useState(folders.map(({ destination }) => destination));
  const files = useMemo(
    () =>
      folders.flatMap(({ files }, index) => {
        const destination = asFolder(typed[index]);
        return files.map(({ path, source }) => ({ path: destination + path, source }));
      }),
    [folders, typed],
  );
  const [existing, setExisting] = useState<number>();
  useEffect(() => {
    if (stack === undefined) return undefined;
    const abort = new AbortController();
    const paths = files.map(({ path }) => path);
    api.placing.countExisting({ stack, paths }, { signal: abort.signal }).then(setExisting, showError);
    return () => abort.abort();
  }, [stack, files]);

  return (
    <Dialog title="Where the files go" className="wide">
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          closeDialog();
          onConfirm(files);
        }}
      >
        {folders.map(({ name, files: [first] }, index) => (
          <Fragment key={name}>
            <label>
              Put the contents of {name} in
              <input
                type="text"
                value={typed[index]}
                placeholder="the top of the archive"
                spellCheck={false}
                autoComplete="off"
                onChange={({ target }) => setTyped(typed.with(index, target.value))}
              />
            </label>
            <p className="muted">For example: {asFolder(typed[index]) + first.path}</p>
          </Fragment>
        ))}
        <p>
          {plural(files.length, 'file')}
          {existing !== undefined &&
            `: ${formatCount(files.length - existing)} new, ${formatCount(existing)} at a path that exists`}
        </p>
        <Button type="submit" look="primary">
          Add
        </Button>
      </form>
    </Dialog>
  );
}
