import type { Page } from '@playwright/test';
import type { Sign } from './harness';

const SCROLL_FRAMES = 120;

export const fullWall = (text: string): Sign => ({
  selector: '[role=listbox]:has(canvas):not(:has([aria-busy=true]))',
  text,
});

/** The longest time between two frames while the wall scrolls a line every third frame. */
const SCROLL = `(async () => {
  const wall = document.querySelector('[role=listbox]');
  let longest = 0;
  for (let frame = 0, before = await new Promise(requestAnimationFrame); frame < ${SCROLL_FRAMES}; frame++) {
    wall.scrollTop -= 44;
    const now = await new Promise(requestAnimationFrame);
    [longest, before] = [Math.max(longest, now - before), now];
  }
  return longest;
})()`;

export const longestFrameWhileScrolling = (page: Page): Promise<number> => page.evaluate<number>(SCROLL);
