import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { COMMAND } from '../../e2e/support/command';
import type { Bench, Suite } from '../harness';
import { WORK_FOLDER } from '../inputs/cache';
import { contents } from '../inputs/content';

/** About 93 MB. `RUMMAGE_BENCH_FILES=7800` makes it 380 MB. */
const FILE_COUNT = Number(process.env.RUMMAGE_BENCH_FILES ?? 1900);
const OUT = join(WORK_FOLDER, 'packed');

const KINDS = [
  { label: 'GRF', variety: 'grf-200', extension: 'grf', game: 'ragnarok' },
  { label: 'THOR', variety: 'thor', extension: 'thor', game: 'ragnarok' },
  { label: 'MPQ', variety: 'warcraft3', extension: 'mpq', game: 'blizzard' },
  { label: 'MPQ, `wow`', variety: 'wow', extension: 'mpq', game: 'blizzard' },
  { label: 'RGZ', variety: 'rgz', extension: 'rgz', game: 'ragnarok' },
  { label: "Titan Quest's ARC", variety: 'arc-titan-quest', extension: 'arc', game: 'titan-quest' },
];

/** Files of 1 to 96 KiB, which are written on first use and kept. */
function inputFolder(): { folder: string; size: number } {
  const top = join(WORK_FOLDER, `loose-${FILE_COUNT}`);
  const stock = contents(999, 96);
  const files = Array.from({ length: FILE_COUNT }, (_, index) => stock[index % stock.length]);
  if (!existsSync(top)) {
    const unfinished = `${top}.${process.pid}`;
    for (const [index, bytes] of files.entries()) {
      const path = join(unfinished, 'data', `set${index % 40}`, `file${index}.dat`);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, bytes);
    }
    renameSync(unfinished, top);
  }
  return { folder: join(top, 'data'), size: files.reduce((sum, { length }) => sum + length, 0) };
}

function timeProgram(program: string, ...words: string[]): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, words, { cwd: OUT, stdio: ['ignore', 'ignore', 'pipe'] });
  if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
  return performance.now() - start;
}

/** From the click on Save until the archive is written and checked. The files are added before any timing. */
function timePage(bench: Bench, folder: string, kinds: typeof KINDS): Promise<Record<string, number>> {
  return bench.withProfile(async (app) => {
    await app.page.evaluate('window.showDirectoryPicker = () => navigator.storage.getDirectory()');
    await app.choose('Open', 'A new archive');
    await app.page.getByRole('dialog').getByLabel('Kind').selectOption(kinds[0].variety);
    const chooser = app.page.waitForEvent('filechooser');
    await app.button('From a folder…').click();
    await (await chooser).setFiles(folder);
    await app.button('Add').click();
    await app.status.getByText(/^[1-9][\d,]* files/).waitFor();
    const times: Record<string, number> = {};
    for (const { variety, extension } of kinds) {
      const name = `${variety}.${extension}`;
      await app.button('Save…').click();
      await app.page.getByRole('dialog').getByLabel('Kind').selectOption(variety);
      await app.page.getByRole('dialog').getByLabel('File name').fill(name);
      const saved = { selector: '.notices', text: `Saved ${name}` };
      times[`page ${variety}`] = await bench.time(app, () => app.button('Save into a folder…').click(), saved);
    }
    return times;
  });
}

const suite: Suite = async (bench) => {
  const { folder, size } = inputFolder();
  mkdirSync(OUT, { recursive: true });
  const pack = ({ variety, extension }: (typeof KINDS)[number]): number =>
    timeProgram(process.execPath, COMMAND, 'pack', folder, '--out', `a.${extension}`, '--game', variety, '--overwrite');
  // The page saves an archive only in the kinds of its own game.
  async function timePages(): Promise<Record<string, number>> {
    const times = {};
    for (const kinds of Map.groupBy(KINDS, ({ game }) => game).values())
      Object.assign(times, await timePage(bench, folder, kinds));
    return times;
  }
  const times = await bench.medians<string>(async () => ({
    tar: timeProgram('tar', '-czf', 'a.tar.gz', '-C', dirname(folder), 'data'),
    ...Object.fromEntries(KINDS.map((kind) => [kind.variety, pack(kind)])),
    ...(await timePages()),
  }));
  rmSync(OUT, { recursive: true });
  for (const { label, variety } of KINDS) {
    const what = `${Math.round(size / 1e6)} MB as ${label}`;
    const [command, page] = [times[variety], times[`page ${variety}`]];
    bench.report({
      job: `\`rummage pack\`: ${what}`,
      ours: command,
      against: { name: 'tar with gzip', time: times.tar },
      target: { ratio: 2 },
    });
    bench.report({
      job: `Save in the page: ${what}`,
      ours: page,
      against: { name: 'the command', time: command },
      target: { ratio: 1 / 1.5 },
    });
  }
};

export default suite;
