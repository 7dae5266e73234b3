import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, type ReactNode, useId } from 'react';
import { create } from 'zustand';
import { Button } from './Button';

const PRIMARY = '.primary:enabled';

const useDialog = create<{ shown?: ReactElement }>(() => ({}));

/** Shows a `<Dialog>`, in place of any other. */
export const openDialog = (dialog: ReactElement): void => useDialog.setState({ shown: dialog });

/** Closing the element itself makes the browser give the focus back to where it was. */
export const closeDialog = (): void => document.querySelector('dialog')?.close();

export const DialogHost = (): ReactNode => useDialog((state) => state.shown);

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
  // The browser would choose the Close button, where Enter would cancel.
  (dialog?.querySelector('input') ?? dialog?.querySelector<HTMLElement>(`${PRIMARY}, select`))?.focus();
}

/** Enter confirms, unless it means something else where the focus is. A form does so itself from its text boxes. */
function confirmOnEnter(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== 'Enter' || event.defaultPrevented || event.nativeEvent.isComposing) return;
  if ((event.target as Element).matches('button, a, textarea, summary, form input')) return;
  const [only, another] = event.currentTarget.querySelectorAll<HTMLElement>(PRIMARY);
  if (!only || another) return;
  event.preventDefault();
  only.click();
}

export function Dialog(props: { title: string; className?: string; children: ReactNode }): ReactElement {
  const titleId = useId();
  return (
    <dialog
      ref={showModal}
      className={`dialog ${props.className ?? ''}`}
      aria-labelledby={titleId}
      closedby="any"
      onKeyDown={confirmOnEnter}
      onClose={({ currentTarget }) => currentTarget.open || useDialog.setState({ shown: undefined })}
    >
      <header>
        <h2 id={titleId}>{props.title}</h2>
        <Button icon={X} label="Close" onClick={closeDialog} />
      </header>
      {props.children}
    </dialog>
  );
}
