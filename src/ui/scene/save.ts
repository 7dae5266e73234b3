import type { Bytes } from '../../bytes/arrays';
import { baseName, withoutExtension } from '../../model/paths';
import { downloadBytes } from '../save/download';
import { type JobOptions, runJob } from '../state/jobs';

/** Saves something made from the file at `path`, under its name with another ending. */
export function saveAs(path: string, ending: string, make: (options: JobOptions) => Promise<Bytes>): void {
  const name = withoutExtension(baseName(path)) + ending;
  void runJob(`Saving ${name}`, async (options) => downloadBytes(name, await make(options)));
}
