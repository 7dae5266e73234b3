import type { Job } from '../../model/job';
import type { Save } from './save';

/** Writes a prepared save into memory. The caller checks it. */
export async function writeToBlob(save: Save, job: Job): Promise<Blob> {
  let blob = new Blob();
  await save.write(async ({ bytes, offset = blob.size }) => {
    blob = new Blob([blob.slice(0, offset), bytes, blob.slice(offset + bytes.length)]);
  }, job);
  return blob;
}
