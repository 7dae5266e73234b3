import { X } from 'lucide-react';
import { type ReactElement, type ReactNode, useId } from 'react';
import { create } from 'zustand';
import { Button } from './Button';

const useDialog = create<{ shown?: ReactElement }>(() => ({}));

/** Shows a `<Dialog>`, in place of any other. */
export const openDialog = (dialog: ReactElement): void => useDialog.setState({ shown: dialog });

/** Closing the element itself makes the browser give the focus back to where it was. */
export const closeDialog = (): void => document.querySelector('dialog')?.close();

export const DialogHost = (): ReactNode => useDialog((state) => state.shown);

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
  dialog?.querySelector('input')?.focus();
}

export function Dialog(props: { title: string; className?: string; children: ReactNode }): ReactElement {
  const titleId = useId();
  return (
    <dialog
      ref={showModal}
      className={`dialog ${props.className ?? ''}`}
      aria-labelledby={titleId}
      closedby="any"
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
