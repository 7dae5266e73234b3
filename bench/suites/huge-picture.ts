import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { COMMAND } from '../../e2e/support/command';
import { pause } from '../../src/bytes/pause';
import type { Suite } from '../harness';
import { WORK_FOLDER } from '../inputs/cache';
import { hugePicture } from '../inputs/pictures';
import { memoryOfFamily } from '../memory';

const KINDS = { tex: 'DXT5 TEX', tga: '24-bit TGA', png: 'PNG' } as const;
const BUDGET = { unit: 'MB', target: { budget: 800 } } as const;

async function peakDuring(work: Promise<unknown>, memory: () => number | Promise<number>): Promise<number> {
  let isDone = false;
  const done = work.finally(() => (isDone = true));
  let peak = 0;
  for (const isRunning = (): boolean => !isDone; isRunning(); await pause(30)) peak = Math.max(peak, await memory());
  await done;
  return Math.max(peak, await memory());
}

/** The page's figures are the growth over the empty page, so saving includes the picture that is shown. */
const suite: Suite = async (bench) => {
  for (const [extension, kind] of Object.entries(KINDS)) {
    const path = await hugePicture(extension as keyof typeof KINDS);
    await bench.withProfile(async (app, memory) => {
      const before = await memory();
      const showing = app.drop([path]).then(() => app.page.getByRole('img', { name: /^Picture, 8192/ }).waitFor());
      bench.report({
        job: `Peak memory to show 8192 × 8192: ${kind}`,
        ours: (await peakDuring(showing, memory)) - before,
        ...BUDGET,
      });
      const saving = app.page.waitForEvent('download').then((download) => download.cancel());
      await app.button('Export as PNG').click();
      bench.report({
        job: `Peak memory to export it as PNG: ${kind}`,
        ours: (await peakDuring(saving, memory)) - before,
        ...BUDGET,
      });
    });
  }
  const out = join(WORK_FOLDER, 'huge-converted.png');
  const command = spawn(process.execPath, [COMMAND, 'convert', await hugePicture('tga'), '--out', out, '--overwrite']);
  const peak = await peakDuring(once(command, 'exit'), () => memoryOfFamily(command.pid as number));
  // This fails if the command wrote nothing.
  rmSync(out);
  bench.report({ job: 'Peak memory of `rummage convert` to PNG: 24-bit TGA', ours: peak, ...BUDGET });
};

export default suite;
