import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { App } from '../../e2e/support/app';
import { COMMAND } from '../../e2e/support/command';
import { CORPUS } from '../../src/testing/corpus';
import { OUT, timeExtraction } from '../extraction';
import { type Bench, FIRST_ROWS, type Suite } from '../harness';
import { bigArz } from '../inputs/arz';
import { WORK_FOLDER } from '../inputs/cache';
import { mediumGrf } from '../inputs/grf';
import { manyPictures } from '../inputs/pictures';

const BASELINE = 'lz4js and a .dbr text per record';
/** A save picker that counts what it throws away. */
const COUNTING_PICKER = `window.written = 0;
  window.showSaveFilePicker = async () => ({
    createWritable: async () => new WritableStream({ write: (chunk) => void (written += chunk.length) }).getWriter(),
  })`;

const megabytes = (bytes: number): number => bytes / 1e6;

/** The time includes the open, as the other side's does. */
function exportAll(
  bench: Bench,
  path: string,
  start = (app: App) => app.button('Export all').click(),
): Promise<{ time: number; bytes: number }> {
  return bench.withApp(async (app) => {
    await app.page.evaluate(COUNTING_PICKER);
    const opening = await bench.time(app, () => app.drop([path]), FIRST_ROWS);
    const time = opening + (await bench.time(app, () => start(app), { selector: '.notices', text: 'Exported' }));
    return { time, bytes: await app.page.evaluate<number>('written') };
  });
}

async function convertPictures(bench: Bench): Promise<void> {
  const { path, count } = await manyPictures();
  // mogrify reads no archive, so its files are unpacked beforehand.
  const loose = join(WORK_FOLDER, 'many-pictures');
  if (!existsSync(loose)) spawnSync(process.execPath, [COMMAND, 'extract', path, '--out', loose]);
  const onEveryCore = 'find "$0" -type f -print0 | xargs -0 -n 200 -P "$(nproc)" mogrify -path . -format png';
  const hasPeer = spawnSync('mogrify', ['-version']).error === undefined;
  const startConverting = async (app: App): Promise<void> => {
    await app.choose('Export options', /^Convert/);
    await app.page.getByRole('menuitem', { name: 'Everything', exact: true }).click();
  };
  const times = await bench.medians(async () => ({
    command: timeExtraction(process.execPath, COMMAND, 'extract', path, '--convert', '--out', '.'),
    page: (await exportAll(bench, path, startConverting)).time,
    peer: hasPeer ? timeExtraction('sh', '-c', onEveryCore, loose) : 0,
  }));
  rmSync(OUT, { recursive: true });
  const peer = hasPeer && { against: { name: 'mogrify on every core', time: times.peer }, target: { ratio: 2 } };
  const what = `${count.toLocaleString('en')} BMP and TGA pictures`;
  bench.report({ job: `\`rummage extract --convert\`: ${what}`, ours: times.command, ...peer });
  bench.report({ job: `Export all, converting: ${what}`, ours: times.page, ...peer });
}

const suite: Suite = async (bench) => {
  const [arz, grf] = [await bigArz(), await mediumGrf()];
  const { ours, time } = await bench.medians(async () => ({
    ours: (await exportAll(bench, arz)).time,
    time: await bench.peer(BASELINE, arz),
  }));
  bench.report({
    job: 'Export all: ARZ, LZ4, 9 million fields',
    ours,
    against: { name: BASELINE, time },
    target: { ratio: 2 },
  });
  const grfSize = megabytes(statSync(grf).size);
  bench.report({
    job: `The ZIP of a GRF of ${Math.round(grfSize)} MB, which holds 420 MB`,
    ours: megabytes((await exportAll(bench, grf)).bytes),
    unit: 'MB',
    target: { budget: grfSize * 1.05 },
  });
  if (CORPUS) await convertPictures(bench);
};

export default suite;
