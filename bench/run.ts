import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, machine } from 'node:os';
import { parseArgs } from 'node:util';
import { drawChart } from './chart';
import { inSuiteOrder, sectionOf, withFigures } from './figures';
import { Bench, type Suite } from './harness';

const PAGE = new URL('../docs/performance.md', import.meta.url);
const CHART = new URL('../docs/images/performance.svg', import.meta.url);

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '3' }, chart: { type: 'string' }, write: { type: 'boolean' } },
  allowPositionals: true,
});
const runs = Number(values.runs);
if (!Number.isInteger(runs) || runs < 1) throw new Error('--runs takes a whole number from 1 up');
const known = inSuiteOrder(readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.ts$/, '')));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no suite named ${unknown}. Choose from: ${known.join(', ')}`);

const failed: string[] = [];
const sections: string[] = [];
const bench = await Bench.start(runs);
try {
  const machineName = `Chromium ${bench.browser.version()}, Node ${process.version}, ${availableParallelism()} ${machine()} cores`;
  const setting = `${machineName}; ${runs === 1 ? 'one run' : `medians of ${runs} runs`}.`;
  for (const name of positionals.length > 0 ? positionals : known) {
    const [first, started] = [bench.rows.length, performance.now()];
    try {
      const suite: Suite = (await import(`./suites/${name}.ts`)).default;
      await suite(bench);
    } catch (error) {
      failed.push(name);
      console.error(`The suite ${name} failed:`, error);
      continue;
    }
    console.error(`The suite ${name} took ${Math.round((performance.now() - started) / 1000)} s`);
    // A suite that needs the corpus has no rows without it.
    if (bench.rows.length === first) continue;
    const section = sectionOf(name, bench.rows.slice(first), setting);
    console.log(section);
    sections.push(section);
    if (!values.write) continue;
    const page = withFigures(readFileSync(PAGE, 'utf8'), new Map([[name, section]]), known);
    writeFileSync(PAGE, page);
    writeFileSync(CHART, drawChart(page));
  }
  if (values.chart) writeFileSync(values.chart, drawChart(sections.join('\n')));
} finally {
  await bench.close();
}
if (failed.length > 0) {
  console.error(`These suites failed, so their figures are not new: ${failed.join(', ')}`);
  process.exitCode = 1;
}
