import { Redo2, Save, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StackView } from '../../library/page/views';
import { Button } from '../controls/Button';
import { redoEdit, undoEdit } from './commands';
import { showSaveDialog } from './dialogs';

export function EditButtons({ stack }: { stack: StackView }): ReactNode {
  const { undoLabel, redoLabel, layers } = stack;
  if (!layers.some(({ takesEdits }) => takesEdits)) return null;
  return (
    <>
      {(undoLabel || redoLabel) && (
        <>
          <Button
            icon={Undo2}
            label="Undo"
            title={`Undo: ${undoLabel ?? 'nothing'}`}
            disabled={!undoLabel}
            onClick={undoEdit}
          />
          <Button
            icon={Redo2}
            label="Redo"
            title={`Redo: ${redoLabel ?? 'nothing'}`}
            disabled={!redoLabel}
            onClick={redoEdit}
          />
        </>
      )}
      <Button look="outlined" icon={Save} title="Save as a new archive" onClick={() => showSaveDialog(stack)}>
        Save…
      </Button>
    </>
  );
}
