import { InvalidArgumentError, program } from 'commander';
import { fuzz } from './fuzz';

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('A whole number was expected.');
  return Number(text);
}

program
  .argument('[targets...]', 'the parsers and codecs to try; all by default')
  .option('--cases <count>', 'for all targets together', wholeNumber, 1_000_000)
  .option('--seed <number>', 'the same seed gives the same cases', wholeNumber, 1)
  .option('--case <number>', 'replay this one case', wholeNumber)
  .parse();
const { cases, seed, case: only } = program.opts();

const seen = new Set<string>();
let [total, failed, started] = [0, 0, performance.now()];
await fuzz(
  { cases, seed, only, names: program.args },
  {
    onFinding({ target, index, sample, problem }) {
      failed++;
      const lines = problem.split('\n').slice(0, 7);
      const kind = `${target} ${lines[0].replace(/\d+/g, '')} ${lines[1]}`;
      if (seen.has(kind)) return;
      seen.add(kind);
      console.log(`FAILED ${target}${sample ? ` (${sample})` : ''}: ${lines.join('\n')}`);
      console.log(`  replay: npm run fuzz -- --seed ${seed} --case ${index} ${target}\n`);
    },
    onTally({ target, cases, accepted }) {
      const seconds = ((performance.now() - started) / 1000).toFixed(1);
      console.log(
        `${target.padEnd(14)}${`${cases}`.padStart(8)} cases${`${accepted}`.padStart(8)} accepted  ${seconds} s`,
      );
      total += cases;
      started = performance.now();
    },
  },
);
console.log(`${total} cases, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
