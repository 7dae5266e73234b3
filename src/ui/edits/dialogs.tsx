import type { ComponentProps } from 'react';
import type { SaveScope } from '../../library/page/saving';
import type { NodeRef } from '../../library/page/tree';
import type { LayerView, StackView } from '../../library/page/views';
import { openDialog } from '../controls/Dialog';
import { lazy } from '../controls/lazy';
import { useStore } from '../state/store';
import { typingIn } from '../state/typing';

const SaveDialog = lazy(() => import('./SaveDialog'));
const NewPathDialog = lazy(() => import('./NewPathDialog'));
const RenameDialog = lazy(() => import('./RenameDialog'));
const TypingDialog = lazy(() => import('./TypingDialog'));

/** Goes on once the user has applied or discarded whatever is typed in these layers. Closing the question cancels. */
export function afterTyping(layers: readonly LayerView[], verb: string, proceed: () => void): void {
  const typed = typingIn(layers);
  if (typed.length === 0) proceed();
  else openDialog(<TypingDialog typed={typed} verb={verb} proceed={proceed} />);
}

/** `only` fixes what is saved; otherwise the user chooses. */
export function showSaveDialog(stack: StackView, only?: SaveScope): void {
  if (only) return openDialog(<SaveDialog stack={stack} only={only} />);
  afterTyping(stack.layers, 'save', () => {
    const now = useStore.getState().stacks.find(({ id }) => id === stack.id);
    if (now) openDialog(<SaveDialog stack={now} />);
  });
}

export const showNewPathDialog = (props: ComponentProps<typeof NewPathDialog>): void =>
  openDialog(<NewPathDialog {...props} />);

export const showRenameDialog = (stack: number, node: NodeRef): void =>
  openDialog(<RenameDialog stack={stack} node={node} />);
