import { Check } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useId, useRef, useState } from 'react';
import { Button, type ButtonProps } from './Button';

export interface MenuAction {
  label: string;
  /** A second line that explains it. */
  hint?: string;
  /** Its shortcut, which is only shown here. */
  keys?: string;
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

  const corner = (): Point => {
    const { left = 0, bottom = 0 } = opener.current?.getBoundingClientRect() ?? {};
    return { x: left, y: bottom + 2 };
  };
  return (
    <>
      <Button {...button} ref={opener} popoverTarget={id} aria-haspopup="menu" aria-expanded={isOpen} />
      <div id={id} popover="auto" className="popover" onToggle={({ newState }) => setOpen(newState === 'open')}>
        {isOpen && <MenuList items={items} corner={corner} />}
      </div>
    </>
  );
}

export interface Point {
  x: number;
  y: number;
}

/** The items inside a popover, which it moves to `corner` or as near to that as it fits. */
export function MenuList({ items, corner }: { items: MenuItem[]; corner(): Point }): ReactElement {
  const place = (popover: HTMLElement | null | undefined): void => {
    if (!popover) return;
    const { x, y } = corner();
    popover.style.left = `${Math.min(x, innerWidth - popover.offsetWidth - EDGE)}px`;
    popover.style.top = `${Math.max(EDGE, Math.min(y, innerHeight - popover.offsetHeight - EDGE))}px`;
    if (!popover.contains(document.activeElement)) itemsIn(popover)[0]?.focus();
  };
  return (
    <div role="menu" className="menu" ref={(menu) => place(menu?.parentElement)} onKeyDown={moveFocus}>
      {items.map((item, index) => item && <Item key={index} item={item} />)}
    </div>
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
      aria-keyshortcuts={item.keys?.replace('Ctrl', 'Control')}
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
      {item.keys && <kbd aria-hidden>{item.keys}</kbd>}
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
