import { MENU_ITEMS, type MenuItem } from '../controls/Menu';
import type { Action } from '../feature';

/** The view comes first. Rows of lists and trees are places, and are left out. */
const AREAS = ['main', '.top-bar', '.sidebar'];
const CONTROLS = '.button:enabled, .mod-bar button, [role=tab], .field > [type=checkbox]:enabled';
const ROWS = '[role=row], [role=treeitem]';

const nameOf = (control: HTMLElement): string =>
  (control.getAttribute('aria-label') ?? (control.closest('label') ?? control).textContent).trim();

function actionsOfMenu(name: string, items: readonly MenuItem[]): Action[] {
  let heading = '';
  return items.flatMap((item) => {
    if (item === 'separator') heading = '';
    if (!item || item === 'separator') return [];
    if ('heading' in item) heading = item.heading;
    if ('heading' in item || item.disabled) return [];
    const parts = [name.startsWith('More for') ? '' : name, heading, item.label];
    return { label: parts.filter(Boolean).join(' › '), run: item.run };
  });
}

/** What every button, tab, switch and menu on the page does. Read from the page itself, so that none can be missing. */
export function shownActions(): Action[] {
  const controls = AREAS.flatMap((area) => [...document.querySelectorAll<HTMLElement>(`${area} :is(${CONTROLS})`)]);
  return controls.flatMap((control) => {
    const name = nameOf(control);
    const items = MENU_ITEMS.get(control);
    if (items) return actionsOfMenu(name, items);
    if (!name || control.closest(ROWS)) return [];
    let label = name;
    if (control.role === 'tab') label = `Show the tab ${name}`;
    if (control instanceof HTMLInputElement) label = `Switch ${control.checked ? 'off' : 'on'}: ${name}`;
    return { label, run: () => control.click() };
  });
}
