import { Hammer } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StackView } from '../../library/page/views';
import { Button } from '../controls/Button';
import { openDialog } from '../controls/Dialog';
import { lazy } from '../controls/lazy';
import { afterTyping } from '../edits/dialogs';
import type { Feature } from '../feature';
import { currentStack } from '../state/store';
import { typingIn } from '../state/typing';

const BuildDialog = lazy(() => import('./BuildDialog'));

const hasUnsavedEdits = ({ layers }: StackView): boolean => layers.some(({ unsavedCount }) => unsavedCount > 0);

function showBuildDialog(): void {
  const stack = currentStack();
  if (stack) afterTyping(stack.layers, 'build', () => openDialog(<BuildDialog stack={stack.id} />));
}

function hasUnsavedWork(): boolean {
  const stack = currentStack();
  return stack !== undefined && (hasUnsavedEdits(stack) || typingIn(stack.layers).length > 0);
}

export function BuildButton({ stack }: { stack: StackView }): ReactNode {
  const isMain = hasUnsavedEdits(stack);
  if (!isMain && !stack.layers.some(({ editCount, isSource }) => editCount > 0 || isSource)) return null;
  return (
    <Button
      look={isMain ? 'primary' : 'outlined'}
      icon={Hammer}
      title={`Save every changed archive under its real name${isMain ? ' (Ctrl+S)' : ''}`}
      onClick={showBuildDialog}
    >
      Build…
    </Button>
  );
}

export const build: Feature = {
  actions: [{ label: 'Build the mod', keys: 'Ctrl+S', takesKeys: hasUnsavedWork, run: showBuildDialog }],
};
