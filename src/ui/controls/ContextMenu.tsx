import { type MouseEvent, type ReactElement, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { showError } from '../state/messages';
import { type MenuItem, MenuList, type Point } from './Menu';

interface Shown {
  items: MenuItem[];
  corner: Point;
}

let show: ((menu: Shown) => void) | undefined;

/** From the keyboard, the menu goes below the row or cell at the cursor. */
function cornerOf({ button, clientX, clientY, target }: MouseEvent): Point {
  const owner = (target as Element).closest('[aria-activedescendant]');
  const cursor = button !== 2 && document.getElementById(owner?.getAttribute('aria-activedescendant') ?? '');
  const box = cursor ? cursor.getBoundingClientRect() : undefined;
  return box ? { x: box.left + 16, y: box.bottom } : { x: clientX, y: clientY };
}

/** Answers a right click, the menu key or Shift+F10. The innermost element that calls this has its way. */
export function showContextMenu(event: MouseEvent, items: MenuItem[] | Promise<MenuItem[]>): void {
  event.preventDefault();
  event.stopPropagation();
  const corner = cornerOf(event);
  // Some systems ask while the button is down, and its release would close the popover at once.
  const released =
    event.buttons > 0 &&
    new Promise((resolve) => addEventListener('pointerup', () => setTimeout(resolve), { once: true }));
  Promise.all([items, released]).then(([items]) => show?.({ items, corner }), showError);
}

export function ContextMenuHost(): ReactElement {
  const popover = useRef<HTMLDivElement>(null);
  const [shown, setShown] = useState<Shown>();
  const connect = (element: HTMLDivElement | null): void => {
    popover.current = element;
    show = (menu) => {
      popover.current?.togglePopover(true);
      flushSync(() => setShown(menu));
    };
  };
  // A popover that a script has shown does not give the focus back by itself.
  const opener = useRef<HTMLElement>(null);
  return (
    <div
      ref={connect}
      popover="auto"
      className="popover"
      onBeforeToggle={({ newState, currentTarget }) => {
        if (newState === 'open') opener.current = document.activeElement as HTMLElement;
        else if (currentTarget.contains(document.activeElement)) opener.current?.focus();
      }}
      onToggle={({ currentTarget }) => currentTarget.matches(':popover-open') || setShown(undefined)}
      onContextMenu={(event) => event.preventDefault()}
    >
      {shown && <MenuList items={shown.items} corner={() => shown.corner} />}
    </div>
  );
}
