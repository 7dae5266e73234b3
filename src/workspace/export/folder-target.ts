import type { Bytes } from '../../bytes/arrays';
import type { Pool } from '../pool';
import { transferring } from '../service';
import type { ExportTarget } from './target';

/** What the page is told to do in the folder that the user picked. */
export type FolderStep =
  | { step: 'files'; files: { path: string; bytes: Bytes }[] }
  | { step: 'open'; path: string }
  | { step: 'append'; bytes: Bytes }
  | { step: 'close' | 'discard' };

export function folderTarget(pool: Pool, emit: (step: FolderStep) => Promise<void>): ExportTarget {
  return {
    destination: 'browser-folder',

    async startBatch(batch, paths, signal) {
      const outcomes = await pool.tasks.export.readBatch(batch, { signal });
      return async () => {
        const files = outcomes.flatMap((outcome, index) =>
          outcome.failure ? [] : [{ path: paths[index], bytes: outcome.value }],
        );
        const sizes = outcomes.map((outcome) =>
          outcome.failure ? outcome : { ...outcome, value: outcome.value.length },
        );
        await emit(transferring({ step: 'files', files }, [...new Set(files.map(({ bytes }) => bytes.buffer))]));
        return sizes;
      };
    },

    async writeFile(path, produce) {
      await emit({ step: 'open', path });
      try {
        await produce((bytes) => emit({ step: 'append', bytes }));
      } catch (error) {
        await emit({ step: 'discard' });
        throw error;
      }
      await emit({ step: 'close' });
    },

    finish: async () => {},
  };
}
