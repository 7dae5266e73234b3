import { CORPUS, corpusPath } from '../../src/testing/corpus';
import type { Suite } from '../harness';

const BUDGET_MS = 250;
const KNIGHT = 'kguardian90_7.gr2';
const KNIGHT_SHOWN = { selector: '.scene-frame:has(canvas)', text: '945 triangles' };

const suite: Suite = async (bench) => {
  if (!CORPUS) return;
  const timeKnight = (before?: string): Promise<number> =>
    bench.withApp(async (app) => {
      await app.page.emulateMedia({ reducedMotion: 'reduce' });
      await app.open([KNIGHT, 'guildflag90_1.gr2'].map((name) => corpusPath(`gr2/${name}`)));
      if (before) {
        await app.row(before).click();
        await app.view.locator('canvas').screenshot();
      }
      return bench.time(app, () => app.row(KNIGHT).click(), KNIGHT_SHOWN);
    });
  const times = await bench.medians(async () => ({
    first: await timeKnight(),
    later: await timeKnight('guildflag90_1.gr2'),
  }));
  const target = { budget: BUDGET_MS };
  bench.report({ job: 'Click to model: knight guardian, as the first model', ours: times.first, target });
  bench.report({ job: 'Click to model: knight guardian, after another model', ours: times.later, target });
};

export default suite;
