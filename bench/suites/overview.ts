import type { Suite } from '../harness';
import { grfOf } from '../inputs/grf';

const suite: Suite = async (bench) => {
  const archive = await grfOf(250_000, 1);
  const times = await bench.medians(() =>
    bench.withApp(async (app) => ({
      first: await bench.time(app, () => app.drop([archive]), { selector: '.treemap button' }),
    })),
  );
  bench.report({ job: 'Drop to overview: GRF of 250,000 entries', ours: times.first, target: { budget: 1000 } });
};

export default suite;
