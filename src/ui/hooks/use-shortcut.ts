import { createContext, use, useEffect, useEffectEvent } from 'react';

/** Of two panes side by side, only the active one takes keys. */
export const PaneContext = createContext({ side: 0, isActive: true });

/** A text box handles these keys itself. */
const TYPING_KEYS = ['Ctrl+Z', 'Ctrl+Y', 'Ctrl+Shift+Z'];

const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof HTMLElement &&
  (target.isContentEditable || target.matches('input:not([type=checkbox]), textarea, select'));

/** Whether a key press is `keys`, such as "Ctrl+Shift+F" or "?". Ctrl also means Command. */
export function isShortcut(event: KeyboardEvent, keys: string): boolean {
  const parts = keys.split('+');
  const needsControl = parts.includes('Ctrl');
  if (event.key?.toLowerCase() !== parts.at(-1)?.toLowerCase() || event.altKey !== parts.includes('Alt')) return false;
  if (needsControl !== (event.ctrlKey || event.metaKey)) return false;
  if (isTyping(event) && TYPING_KEYS.includes(keys)) return false;
  // Which bare signs need Shift depends on the keyboard.
  return needsControl ? event.shiftKey === parts.includes('Shift') : !isTyping(event);
}

/** Listens to the whole page, except while a dialog is open. */
export function usePageKeys(onKey: (event: KeyboardEvent) => void): void {
  const { isActive } = use(PaneContext);
  const handle = useEffectEvent((event: KeyboardEvent) => {
    if (isActive && !event.defaultPrevented && !document.querySelector('dialog[open]')) onKey(event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => handle(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

export function useShortcut(keys: string, run: () => void): void {
  usePageKeys((event) => {
    if (!isShortcut(event, keys)) return;
    event.preventDefault();
    run();
  });
}
