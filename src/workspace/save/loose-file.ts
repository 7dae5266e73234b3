import { damaged } from '../../bytes/errors';
import { openFile } from '../decode/content';
import type { Host } from '../host';
import { Catalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';
import type { Save } from './save';

/** The save of one file as it is, in no archive. */
export function prepareLooseFile(layer: Layer, entry: number, host: Host): Save {
  const catalog = new Catalog([layer]);
  return {
    entryCount: 1,
    notes: [],
    isComplete: true,
    async write(output, job) {
      for await (const chunk of (await openFile(catalog, entry, host)).stream()) {
        job.signal.throwIfAborted();
        await output({ bytes: chunk.slice() });
      }
    },
    async check({ size }) {
      if (size !== catalog.size(entry)) throw damaged(`${catalog.path(entry)} was not written whole`);
    },
  };
}
