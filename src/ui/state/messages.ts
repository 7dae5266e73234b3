import { toFailure } from '../../bytes/errors';
import { type Message, useStore } from './store';

const NOTICE_MS = 8000;

let lastId = 0;

function show(message: Omit<Message, 'id'>): number {
  const id = ++lastId;
  useStore.setState(({ messages }) => ({
    messages: [...messages.filter(({ text }) => text !== message.text), { ...message, id }],
  }));
  return id;
}

export function dismiss(which: (message: Message) => boolean): void {
  useStore.setState(({ messages }) => ({ messages: messages.filter((message) => !which(message)) }));
}

export function notify(text: string, action?: Message['action']): void {
  const id = show({ kind: 'notice', text, action });
  setTimeout(() => dismiss((message) => message.id === id), NOTICE_MS);
}

/** A notice that waits for the user, since its action may come long after. */
export function ask(text: string, action: Message['action']): void {
  show({ kind: 'notice', text, action });
}

/** What the user should know about a save or an edit that succeeded. */
export function showNote(text: string): void {
  show({ kind: 'note', text });
}

export function showFailure(text: string, action?: Message['action']): void {
  show({ kind: 'failure', text, action });
}

/** Shows an error to the user, unless it only says that the work was cancelled. */
export function showError(error: unknown): void {
  const { kind, message } = toFailure(error);
  if (kind !== 'cancelled') showFailure(message);
}

export function copyText(text: string): void {
  if (!isSecureContext)
    return showFailure('The browser allows copying only on a page served over HTTPS or from this computer');
  navigator.clipboard.writeText(text).then(() => notify('Copied'), showError);
}
