import type { ReactElement } from 'react';
import { Button } from '../controls/Button';
import { closeDialog, Dialog } from '../controls/Dialog';
import { showError } from '../state/messages';
import type { Typing } from '../state/typing';

export default function TypingDialog({
  typed,
  verb,
  proceed,
}: {
  typed: Typing[];
  verb: string;
  proceed(): void;
}): ReactElement {
  const settle = async (how: 'apply' | 'discard'): Promise<void> => {
    closeDialog();
    for (const typing of typed) await typing[how]();
    proceed();
  };
  return (
    <Dialog title="Apply what you typed?">
      <div className="dialog-form">
        <p>What you typed in {typed.map(({ name }) => name).join(', ')} is not applied yet.</p>
        <footer>
          <Button look="outlined" onClick={() => settle('discard').catch(showError)}>
            Discard and {verb}
          </Button>
          <Button look="primary" onClick={() => settle('apply').catch(showError)}>
            Apply and {verb}
          </Button>
        </footer>
      </div>
    </Dialog>
  );
}
