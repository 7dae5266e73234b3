import { FIRST_ROWS, type Sign, type Suite } from '../harness';
import { bigArz } from '../inputs/arz';

/** Each job starts on a page of its own, so none finds the records unpacked by another. */
const suite: Suite = async (bench) => {
  const path = await bigArz();
  const timeTool = (button: string, sign: Sign): Promise<number> =>
    bench.withApp(async (app) => {
      await bench.time(app, () => app.drop([path]), FIRST_ROWS);
      return bench.time(app, () => app.button(button).click(), sign);
    });
  const { check, verify, links } = await bench.medians(async () => ({
    check: await timeTool('Check', { selector: '.view-head', text: 'finding' }),
    verify: await timeTool('Verify', { selector: 'main', text: 'Every entry is readable' }),
    links: await timeTool('Dangling links', { selector: 'main .banner', text: 'checked' }),
  }));
  const against = { name: 'Verify, and building the links', time: verify + links };
  bench.report({ job: 'Check of 35,000 records', ours: check, against, target: { ratio: 1 } });
};

export default suite;
