import { CORPUS, corpusPath } from '../../src/testing/corpus';
import type { Suite } from '../harness';

const OVERVIEW_SHOWN = { selector: '.map-overview:has(canvas) h3', text: 'DotA' };
const GRID_SHOWN = { selector: '[role=row][aria-rowindex="2"] > [aria-colindex="2"]', text: 'A' };

const suite: Suite = async (bench) => {
  if (!CORPUS) return;
  const map = corpusPath('mpq/w3-imploded-16m-sectors.w3x');
  const times = await bench.medians(() =>
    bench.withApp(async (app) => ({
      overview: await bench.time(app, () => app.drop([map]), OVERVIEW_SHOWN),
      abilities: await bench.time(app, () => app.button('Abilities').click(), GRID_SHOWN),
    })),
  );
  bench.report({ job: 'Drop to name, players and minimap: DotA', ours: times.overview });
  bench.report({ job: "Click to table: DotA's 1,111 abilities with 33,514 values", ours: times.abilities });
};

export default suite;
