import type { Bytes } from '../../bytes/arrays';
import type { Outcome } from '../bulk/batch';
import type { CallOptions } from '../service';
import type { Destination } from './safe-paths';
import type { ExportBatch } from './visit-files';

export type WriteChunk = (chunk: Bytes) => Promise<void>;

/** Where an export goes: a ZIP, a folder of the browser's, a folder on disk. */
export interface ExportTarget {
  readonly destination: Destination;
  /**
   * Starts on a batch; several run at once. The function it gives is called when the batch's turn has come,
   * and tells each file's size or failure.
   */
  startBatch(files: ExportBatch, options: CallOptions): Promise<() => Promise<Outcome<number>[]>>;
  /** Writes one file from the chunks that `produce` hands over. If that fails, the file is not left behind. */
  writeFile(path: string, produce: (write: WriteChunk) => Promise<void>): Promise<void>;
  finish(): Promise<void>;
}
