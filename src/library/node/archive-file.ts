import { closeSync, openSync, renameSync, rmSync, writeSync } from 'node:fs';
import type { Save } from '../../workspace/save/save';
import { jobOf } from '../session';
import type { JobOptions } from '../types/options';
import { onPath, specOfFile } from './file-system';
import { unfinishedPath } from './unfinished';

/** The archive gets its name only once it has been read back. Returns its size. */
export async function writeChecked(save: Save, out: string, options: JobOptions): Promise<number> {
  const unfinished = unfinishedPath(out);
  const descriptor = onPath(out, () => openSync(unfinished, 'wx'));
  let size = 0;
  try {
    await save
      .write(
        async ({ bytes, offset = size }) => {
          size = Math.max(size, offset + bytes.length);
          for (let done = 0; done < bytes.length;) {
            done += onPath(out, () => writeSync(descriptor, bytes, done, bytes.length - done, offset + done));
          }
        },
        jobOf(options, 'Packing'),
      )
      .finally(() => closeSync(descriptor));
    await save.check(specOfFile(unfinished), jobOf(options, 'Checking'));
    onPath(out, () => renameSync(unfinished, out));
    return size;
  } finally {
    rmSync(unfinished, { force: true });
  }
}
