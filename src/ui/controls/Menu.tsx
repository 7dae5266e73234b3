import { Check } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useId, useRef, useState } from 'react';
import { Button, type ButtonProps } from './Button';

export interface MenuAction {
  label: string;
  /** A second line that explains it. */
  hint?: string;
  /** Makes it a choice that shows whether it is in force. */
  checked?: boolean;
  /** Set for a choice that modifies another item of the menu, which therefore stays open. */
  staysOpen?: boolean;
  disabled?: boolean;
  run(): void;
}

/** Falsy items are left out. */
export type MenuItem = MenuAction | { heading: string } | 'separator' | false | undefined;

const EDGE = 8;

/** The items of each menu on the page, by its button, for the command palette. */
export const MENU_ITEMS = new WeakMap<Element, MenuItem[]>();

/** A button that opens a menu below itself. */
export function Menu({ items, ...button }: ButtonProps & { items: MenuItem[] }): ReactElement {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);
  useEffect(() => void (opener.current && MENU_ITEMS.set(opener.current, items)), [items]);

  const place = (menu: HTMLElement | null | undefined): void => {
    if (!menu || !opener.current) return;
    const { left, bottom } = opener.current.getBoundingClientRect();
    menu.style.left = `${Math.min(left, innerWidth - menu.offsetWidth - EDGE)}px`;
    menu.style.top = `${Math.max(EDGE, Math.min(bottom + 2, innerHeight - menu.offsetHeight - EDGE))}px`;
    if (!menu.contains(document.activeElement)) itemsIn(menu)[0]?.focus();
  };

  return (
    <>
      <Button {...button} ref={opener} popoverTarget={id} aria-haspopup="menu" aria-expanded={isOpen} />
      <div id={id} popover="auto" className="popover" onToggle={({ newState }) => setOpen(newState === 'open')}>
        {isOpen && (
          <div role="menu" className="menu" ref={(menu) => place(menu?.parentElement)} onKeyDown={moveFocus}>
            {items.map((item, index) => item && <Item key={index} item={item} />)}
          </div>
        )}
      </div>
    </>
  );
}

function Item({ item }: { item: Exclude<MenuItem, false | undefined> }): ReactElement {
  if (item === 'separator') return <hr />;
  if ('heading' in item) return <div className="menu-heading">{item.heading}</div>;
  return (
    <button
      type="button"
      role={item.checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked={item.checked}
      disabled={item.disabled}
      tabIndex={-1}
      onClick={({ currentTarget }) => {
        if (!item.staysOpen) close(currentTarget);
        item.run();
      }}
    >
      <Check aria-hidden visibility={item.checked ? 'visible' : 'hidden'} />
      <span>
        {item.label}
        {item.hint && <small>{item.hint}</small>}
      </span>
    </button>
  );
}

const itemsIn = (menu: HTMLElement): HTMLElement[] => [...menu.querySelectorAll<HTMLElement>('button:enabled')];

const close = (inside: HTMLElement): void => inside.closest<HTMLElement>('[popover]')?.hidePopover();

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  event.stopPropagation();
  if (event.key === 'Tab') return close(event.currentTarget);
  const items = itemsIn(event.currentTarget);
  const current = items.indexOf(event.target as HTMLElement);
  const next = { ArrowDown: (current + 1) % items.length, ArrowUp: current - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  items.at(next)?.focus();
}
