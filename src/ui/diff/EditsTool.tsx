import { Save } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../controls/Button';
import { showSaveDialog } from '../edits/dialogs';
import type { ToolProps } from '../feature';
import { DiffResult } from './DiffResult';

export default function EditsTool({ stack }: ToolProps): ReactElement {
  return (
    <>
      <header className="view-head">
        <h2>Changes</h2>
        <span className="muted">Your edits, against the archives on disk</span>
        <span className="spacer" />
        <Button look="outlined" icon={Save} onClick={() => showSaveDialog(stack)}>
          Save the edits…
        </Button>
      </header>
      <DiffResult request={{ editsOf: stack.id }} />
    </>
  );
}
