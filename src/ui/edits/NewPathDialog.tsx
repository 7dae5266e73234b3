import { type ReactElement, useState } from 'react';
import { type Failure, toFailure } from '../../bytes/errors';
import { baseName, folderOf, withoutExtension } from '../../model/paths';
import { Button } from '../controls/Button';
import { closeDialog, Dialog } from '../controls/Dialog';
import { FailureBanner } from '../controls/Notices';

interface Props {
  title: string;
  suggested: string;
  hint?: string;
  verb: string;
  /** A failure is shown in the dialog, which stays open. */
  onSubmit(path: string): Promise<void>;
}

export default function NewPathDialog({ title, suggested, hint, verb, onSubmit }: Props): ReactElement {
  const [path, setPath] = useState(suggested);
  const [failure, setFailure] = useState<Failure>();
  const start = folderOf(suggested).length;
  return (
    <Dialog title={title} className="wide">
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit(path).then(closeDialog, (error) => setFailure(toFailure(error)));
        }}
      >
        <label>
          New path
          <input
            type="text"
            value={path}
            spellCheck={false}
            autoComplete="off"
            onChange={({ target }) => setPath(target.value)}
            onFocus={({ target }) =>
              path === suggested && target.setSelectionRange(start, start + withoutExtension(baseName(path)).length)
            }
          />
        </label>
        {hint && <p className="muted">{hint}</p>}
        {failure && <FailureBanner failure={failure} />}
        <Button type="submit" look="primary">
          {verb}
        </Button>
      </form>
    </Dialog>
  );
}
