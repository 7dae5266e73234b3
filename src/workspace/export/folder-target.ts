import type { Bytes } from '../../bytes/arrays';
import { toFailure } from '../../bytes/errors';
import { failedOutcome } from '../bulk/visit-batch';
import type { Pool } from '../pool';
import { transferring } from '../service';
import type { ExportTarget } from './target';

/** A step that the page carries out in the folder that the user picked. */
export type FolderStep =
  | { step: 'files'; files: { path: string; bytes: Bytes }[] }
  /** Fails if the browser refused that file of the last `files` step, which then has failed as well. */
  | { step: 'check'; path: string }
  | { step: 'open'; path: string }
  | { step: 'append'; bytes: Bytes }
  | { step: 'close' | 'discard' };

export function folderTarget(pool: Pool, emit: (step: FolderStep) => Promise<void>): ExportTarget {
  return {
    destination: 'browser-folder',

    async startBatch(input, options) {
      const { paths } = input;
      const outcomes = await pool.tasks.export.readBatch(input, options);
      return async () => {
        const files = outcomes.flatMap((outcome, index) =>
          outcome.failure ? [] : [{ path: paths[index], bytes: outcome.value }],
        );
        const sizes = outcomes.map((outcome) =>
          outcome.failure ? outcome : { ...outcome, value: outcome.value.length },
        );
        const buffers = [...new Set(files.map(({ bytes }) => bytes.buffer))];
        try {
          await emit(transferring({ step: 'files', files }, buffers));
          return sizes;
        } catch (error) {
          if (toFailure(error).kind !== 'unsupported') throw error;
          return Promise.all(
            sizes.map((size, index) => emit({ step: 'check', path: paths[index] }).then(() => size, failedOutcome)),
          );
        }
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
