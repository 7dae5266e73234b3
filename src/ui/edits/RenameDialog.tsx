import { type ReactNode, useState } from 'react';
import { type Failure, toFailure } from '../../bytes/errors';
import type { NodeRef } from '../../library/page/tree';
import { folderOf, withoutExtension } from '../../model/paths';
import { plural } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { closeDialog, Dialog } from '../controls/Dialog';
import { Switch } from '../controls/Fields';
import { FailureBanner } from '../controls/Notices';
import { useCall } from '../hooks/use-call';
import { applyChange, expandTo, showStack } from '../state/stacks';
import { useStore } from '../state/store';
import { asFolder } from './added-folders';

export default function RenameDialog({ stack, node }: { stack: number; node: NodeRef }): ReactNode {
  const filePath = useCall(api.files.path, 'file' in node ? { stack, file: node.file } : undefined).value;
  const path = 'folder' in node ? node.folder.slice(0, -1) : filePath;
  const [failure, setFailure] = useState<Failure>();
  const [typed, setTyped] = useState<string>();
  const becomes = useCall(
    api.placing.ofRename,
    'file' in node && typed !== undefined ? { stack, file: node.file, to: typed } : undefined,
  ).value;
  const hasLinks = useStore(({ stacks }) => stacks.find(({ id }) => id === stack)?.hasLinks ?? false);
  const { value: users, pending: isLooking } = useCall(api.links.usersOfNode, hasLinks ? { stack, node } : undefined);
  const [updatesLinks, setUpdatesLinks] = useState(true);
  if (path === undefined) return null;

  const rename = async (given: string): Promise<void> => {
    const to = 'file' in node ? await api.placing.ofRename({ stack, file: node.file, to: given }) : given;
    const edited = await api.edits.rename({
      stack,
      node,
      to,
      updatesLinks: hasLinks && updatesLinks && users?.records !== 0,
    });
    closeDialog();
    await applyChange(edited);
    if ('folder' in node) await showStack(stack, { replace: true });
    expandTo(stack, 'folder' in node ? asFolder(to) : folderOf(to));
  };
  return (
    <Dialog title="Rename or move" className="wide">
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          rename(String(new FormData(event.currentTarget).get('path'))).catch((error) => setFailure(toFailure(error)));
        }}
      >
        <label>
          New path
          <input
            name="path"
            type="text"
            defaultValue={path}
            spellCheck={false}
            autoComplete="off"
            onChange={({ target }) => setTyped(target.value)}
            onFocus={({ target }) =>
              target.value === path && target.setSelectionRange(folderOf(path).length, withoutExtension(path).length)
            }
          />
        </label>
        <p className="muted">
          {'folder' in node
            ? `Its contents go to ${asFolder(typed ?? path) || 'the top of the archive'}`
            : `It becomes ${becomes ?? path}`}
        </p>
        {(isLooking || (users && users.records > 0)) && (
          <Switch
            label={
              users ? `Update the links in ${plural(users.records, 'record')}` : 'Update the records that link to it'
            }
            checked={updatesLinks}
            onChange={setUpdatesLinks}
          />
        )}
        {users && users.others > 0 && (
          <p className="muted">
            It is named in {users.example}
            {users.others > 1 && ` and ${plural(users.others - 1, 'other file')}`}, which Rummage cannot update.
          </p>
        )}
        {failure && <FailureBanner failure={failure} />}
        <Button type="submit" look="primary">
          Rename
        </Button>
      </form>
    </Dialog>
  );
}
