import { readdirSync } from 'node:fs';
import { availableParallelism, machine } from 'node:os';
import { parseArgs } from 'node:util';
import { Bench, type Row, type Suite } from './harness';

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '3' } },
  allowPositionals: true,
});
const known = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no suite named ${unknown}. Choose from: ${known.join(', ')}`);

const milliseconds = (time: number): string => `${Math.round(time).toLocaleString('en')} ms`;

function tableRow({ job, ours, against, target }: Row): string {
  const ratio = against ? against.time / ours : 0;
  let verdict = '';
  if (target) {
    const [goal, isMet] =
      'ratio' in target
        ? [`${Number(target.ratio.toFixed(2))}x`, ratio >= target.ratio]
        : [milliseconds(target.budget), ours <= target.budget];
    verdict = `${goal}: ${isMet ? 'met' : '**missed**'}`;
  }
  const peer = against ? [`${against.name}: ${milliseconds(against.time)}`, `${ratio.toFixed(2)}x`] : ['', ''];
  return `| ${[job, milliseconds(ours), ...peer, verdict].join(' | ')} |`;
}

const bench = await Bench.start(Number(values.runs));
try {
  const setting = `Chromium ${bench.browser.version()}, Node ${process.version}, ${availableParallelism()} ${machine()} cores`;
  console.log(`${setting}; medians of ${values.runs} runs.`);
  for (const name of positionals.length > 0 ? positionals : known) {
    const suite: Suite = (await import(`./suites/${name}.ts`)).default;
    await suite(bench);
    const head = [`\n### ${name}\n`, '| Job | Rummage | Against | Speed ratio | Target |', '|---|--:|--:|--:|---|'];
    console.log([...head, ...bench.rows.splice(0).map(tableRow)].join('\n'));
  }
} finally {
  await bench.close();
}
