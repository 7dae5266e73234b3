/**
 * Moves the focus somewhere useful when its element is removed, where the browser would drop it on the body. It stays
 * in the view if it was there, from where a list that appears can take it, and otherwise goes to the tree.
 */
export function keepFocusOnPage(): void {
  let [focused, view] = [document.activeElement, document.activeElement?.closest('main')];
  addEventListener('focusin', () => {
    focused = document.activeElement;
    view = focused?.closest('main');
  });
  new MutationObserver(() => {
    if (focused?.isConnected !== false || document.activeElement !== document.body) return;
    const tree = document.querySelector<HTMLElement>('.sidebar [role=tree]');
    if (tree && !view?.isConnected) return tree.focus();
    const main = document.querySelector('main');
    if (!main) return;
    main.tabIndex = -1;
    main.addEventListener('blur', () => main.removeAttribute('tabindex'), { once: true });
    main.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
