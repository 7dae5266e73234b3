import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { COMMAND } from '../../e2e/support/command';
import type { Suite } from '../harness';
import { bigArz, templateFiles } from '../inputs/arz';
import { WORK_FOLDER } from '../inputs/cache';

const FOLDER = join(WORK_FOLDER, `records-${process.pid}`);
const PEAK_FILE = join(FOLDER, 'peak');
/** Has the command note its own peak memory as it ends. */
const NOTE_PEAK = `data:text/javascript,import{writeFileSync}from'node:fs';process.on('exit',()=>writeFileSync(${JSON.stringify(PEAK_FILE)},''+process.resourceUsage().maxRSS))`;

function run(...words: string[]): { time: number; megabytes: number } {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', NOTE_PEAK, COMMAND, ...words], {
    cwd: FOLDER,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(`rummage ${words[0]} failed: ${stderr}`);
  return { time: performance.now() - start, megabytes: Number(readFileSync(PEAK_FILE, 'utf8')) / 1024 };
}

const suite: Suite = async (bench) => {
  const database = await bigArz({ count: 82_000 });
  const { extract, pack, memory, query } = await bench.medians(async () => {
    mkdirSync(FOLDER);
    const extracted = run('extract', database, '--out', 'mod');
    for (const [path, text] of Object.entries(templateFiles())) {
      mkdirSync(dirname(join(FOLDER, 'mod', path)), { recursive: true });
      writeFileSync(join(FOLDER, 'mod', path), text);
    }
    const packed = run('pack', 'mod', '--out', 'mod.arz');
    const queried = run('query', database, '--where', 'path:*', '--columns', '*');
    rmSync(FOLDER, { recursive: true });
    return { extract: extracted.time, pack: packed.time, memory: packed.megabytes, query: queried.time };
  });
  const against = { name: 'our own `extract`', time: extract };
  bench.report({ job: '`rummage pack`: 82,000 `.dbr` files as an ARZ', ours: pack, against, target: { ratio: 1 / 3 } });
  bench.report({ job: 'Its peak memory', ours: memory, unit: 'MB', target: { budget: 600 } });
  bench.report({
    job: "`rummage query --columns '*'`: 82,000 records, 400 columns",
    ours: query,
    target: { budget: 5000 },
  });
};

export default suite;
