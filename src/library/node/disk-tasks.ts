import type { Batch, Outcome } from '../../workspace/bulk/batch';
import type { OpenedEntry } from '../../workspace/bulk/open-item';
import { visitBatch } from '../../workspace/bulk/visit-batch';
import type { Host } from '../../workspace/host';
import type { Call } from '../../workspace/service';
import { OutputFolder, type OutputSettings } from './output-folder';

/** Kept from batch to batch, since each knows which folders exist already. */
const folders = new WeakMap<OutputSettings, OutputFolder>();

/** Each thread writes what it decodes, so the bytes never cross to another. */
export function writeBatch(
  { batch, paths, output }: { batch: Batch; paths: string[]; output: OutputSettings },
  call: Call,
  host: Host,
): Promise<Outcome<number>[]> {
  const folder = folders.get(output) ?? new OutputFolder(output);
  folders.set(output, folder);
  const save = async (entry: OpenedEntry, index: number): Promise<number> => {
    const bytes = await entry.readFile();
    await folder.write(paths[index], (write) => write(bytes));
    return bytes.length;
  };
  return visitBatch(batch, host, call, save, { isTransient: true });
}
