import type { ReactElement } from 'react';
import type { GivenSecret } from '../../library/page/stacks';
import { api } from '../api';
import { Button } from '../controls/Button';
import { closeDialog, Dialog, openDialog } from '../controls/Dialog';
import { runJob } from '../state/jobs';
import { dismiss } from '../state/messages';
import { applyChange } from '../state/stacks';

export const askForSecret = (use: (secret: GivenSecret) => void): void => openDialog(<SecretDialog onSecret={use} />);

export function askToUnlock(stack: number): void {
  askForSecret((secret) => {
    dismiss(({ kind }) => kind === 'failure');
    void runJob('Unlocking', async (options) => applyChange(await api.stacks.giveSecret({ stack, secret }, options)));
  });
}

function SecretDialog({ onSecret }: { onSecret(secret: GivenSecret): void }): ReactElement {
  const give = (secret: GivenSecret): void => {
    closeDialog();
    onSecret(secret);
  };
  return (
    <Dialog title="Unlock with the server's key">
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          give({ password: String(new FormData(event.currentTarget).get('password')) });
        }}
      >
        <p>The owner of the server chose a password when locking these entries. It is used here only, and not kept.</p>
        <label>
          Password
          <input name="password" type="password" autoComplete="off" required />
        </label>
        <label>
          Or a key file
          <input
            type="file"
            accept=".grfkey"
            onChange={({ target }) => target.files?.[0] && give({ keyFile: target.files[0] })}
          />
        </label>
        <Button type="submit" look="primary">
          Unlock
        </Button>
      </form>
    </Dialog>
  );
}
