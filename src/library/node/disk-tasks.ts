import type { Outcome } from '../../workspace/bulk/batch';
import { type ExportBatch, visitFiles } from '../../workspace/export/visit-files';
import type { Host } from '../../workspace/host';
import type { Call } from '../../workspace/service';
import { OutputFolder, type OutputSettings } from './output-folder';

/** Kept from batch to batch, since each knows which folders exist already. */
const folders = new WeakMap<OutputSettings, OutputFolder>();

/** Each thread writes what it decodes, so the bytes never cross to another. */
export function writeBatch(
  { output, ...files }: ExportBatch & { output: OutputSettings },
  call: Call,
  host: Host,
): Promise<Outcome<number>[]> {
  const folder = folders.get(output) ?? new OutputFolder(output);
  folders.set(output, folder);
  return visitFiles(files, call, host, async (bytes, path) => {
    await folder.write(path, (write) => write(bytes));
    return bytes.length;
  });
}
