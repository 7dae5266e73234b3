import { readdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, machine } from 'node:os';
import { parseArgs } from 'node:util';
import { drawChart } from './chart';
import { Bench, type Row, type Suite } from './harness';

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '3' }, chart: { type: 'string' } },
  allowPositionals: true,
});
const known = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no suite named ${unknown}. Choose from: ${known.join(', ')}`);

const amount = (figure: number, unit = 'ms'): string => `${Math.round(figure).toLocaleString('en')} ${unit}`;

function tableRow({ job, ours, unit, against, target }: Row): string {
  const ratio = against ? against.time / ours : 0;
  let verdict = '';
  if (target) {
    const [goal, isMet] =
      'ratio' in target
        ? [`${Number(target.ratio.toFixed(2))}x`, ratio >= target.ratio]
        : [amount(target.budget, unit), ours <= target.budget];
    verdict = `${goal}: ${isMet ? 'met' : '**missed**'}`;
  }
  const peer = against ? [`${against.name}: ${amount(against.time)}`, `${ratio.toFixed(2)}x`] : ['', ''];
  return `| ${[job, amount(ours, unit), ...peer, verdict].join(' | ')} |`;
}

const bench = await Bench.start(Number(values.runs));
try {
  const setting = `Chromium ${bench.browser.version()}, Node ${process.version}, ${availableParallelism()} ${machine()} cores`;
  console.log(`${setting}; medians of ${values.runs} runs.`);
  for (const name of positionals.length > 0 ? positionals : known) {
    const suite: Suite = (await import(`./suites/${name}.ts`)).default;
    const first = bench.rows.length;
    await suite(bench);
    const head = [`\n### ${name}\n`, '| Job | Rummage | Against | Speed ratio | Target |', '|---|--:|--:|--:|---|'];
    console.log([...head, ...bench.rows.slice(first).map(tableRow)].join('\n'));
  }
  if (values.chart) writeFileSync(values.chart, drawChart(bench.rows));
} finally {
  await bench.close();
}
