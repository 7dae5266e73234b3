import { CORPUS, corpusPath } from '../../src/testing/corpus';
import type { Suite } from '../harness';

const MAP = 'data/pay_arche.rsw';
const GROUND = { selector: '.scene-frame:has(canvas)' };
const WHOLE = { selector: 'main .toolbar', text: 'Walkable cells' };
const NEXT = { selector: 'main h2', text: 'pay_arche.gat' };

/** Counts the page's draw calls since the canvas was last cleared, and keeps the length of its longest task. */
const WATCH = `
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ['clear', 'drawElements', 'drawElementsInstanced']) {
    const own = gl[name];
    gl[name] = function (...args) {
      window.drawCalls = name === 'clear' ? 0 : window.drawCalls + 1;
      return own.apply(this, args);
    };
  }
  window.longestTask = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) window.longestTask = Math.max(window.longestTask, duration);
  }).observe({ type: 'longtask' });`;

const suite: Suite = async (bench) => {
  if (!CORPUS) return;
  const withMap = <Result>(work: Parameters<typeof bench.withApp<Result>>[0]): Promise<Result> =>
    bench.withApp(async (app) => {
      await app.page.emulateMedia({ reducedMotion: 'reduce' });
      await app.open([corpusPath('grf/world/maps.grf')]);
      await app.filter.fill('data/pay_arche');
      return work(app);
    });
  const figures = await bench.medians(async () => ({
    ...(await withMap(async (app) => ({
      ground: await bench.time(app, () => app.row(MAP).click(), GROUND),
      next: await bench.time(app, () => app.row('data/pay_arche.gat').click(), NEXT),
    }))),
    ...(await withMap(async (app) => {
      await app.page.evaluate(WATCH);
      const whole = await bench.time(app, () => app.row(MAP).click(), WHOLE);
      await app.view.locator('.scene-holder:not([aria-busy]) canvas').waitFor();
      const [calls, task] = await app.page.evaluate<number[]>('[window.drawCalls, window.longestTask]');
      return { whole, calls, task };
    })),
  }));
  bench.report({ job: 'Map pay_arche: click to its ground on screen', ours: figures.ground, target: { budget: 500 } });
  bench.report({
    job: 'Map pay_arche: click until all of it is decoded',
    ours: figures.whole,
    target: { budget: 2000 },
  });
  bench.report({
    job: 'Map pay_arche: longest task of the page meanwhile',
    ours: figures.task,
    target: { budget: 50 },
  });
  bench.report({ job: 'Map pay_arche: click to the next file while it loads', ours: figures.next });
  bench.report({ job: 'Map pay_arche: one frame of its 244 placed models', ours: figures.calls, unit: 'draw calls' });
};

export default suite;
