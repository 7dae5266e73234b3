import { CORPUS, corpusPath } from '../../src/testing/corpus';
import type { Suite } from '../harness';

const BUDGET_MS = 250;
const KNIGHT = 'kguardian90_7.gr2';
const KNIGHT_SHOWN = { selector: '.scene-frame:has(canvas)', text: '945 triangles' };

const suite: Suite = async (bench) => {
  if (!CORPUS) return;
  const [knight, flag] = [KNIGHT, 'guildflag90_1.gr2'].map((name) => corpusPath(`gr2/${name}`));
  const times = await bench.medians(async () => ({
    first: await bench.withApp(async (app) => {
      await app.page.emulateMedia({ reducedMotion: 'reduce' });
      return bench.time(app, () => app.drop([knight]), KNIGHT_SHOWN);
    }),
    later: await bench.withApp(async (app) => {
      await app.page.emulateMedia({ reducedMotion: 'reduce' });
      // The first file of a drop is shown at once.
      await app.open([flag, knight]);
      await app.view.locator('canvas').screenshot();
      return bench.time(app, () => app.row(KNIGHT).click(), KNIGHT_SHOWN);
    }),
  }));
  const target = { budget: BUDGET_MS };
  bench.report({ job: 'Drop to model: knight guardian, as the first model', ours: times.first });
  bench.report({ job: 'Click to model: knight guardian, after another model', ours: times.later, target });
};

export default suite;
