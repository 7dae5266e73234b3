import { api } from '../api';
import { dismiss, notify } from '../state/messages';
import { change } from '../state/stacks';
import { useStore } from '../state/store';

/** Reports the edit just made to a stack. Its Undo is offered only while that edit is the stack's last change. */
export function notifyOfEdit(
  text: string,
  stack: number,
  instead?: { label: string; afterUndo(): Promise<void> },
): void {
  const revision = (): number | undefined => useStore.getState().stacks.find(({ id }) => id === stack)?.revision;
  const edited = revision();
  const withdraw = (): void => {
    unsubscribe();
    dismiss(({ action }) => action === undo);
  };
  const unsubscribe = useStore.subscribe(() => revision() === edited || withdraw());
  const undo = {
    label: instead?.label ?? 'Undo',
    run(): void {
      withdraw();
      void change(api.edits.undo(stack)).then(instead?.afterUndo);
    },
  };
  notify(text, undo);
}
