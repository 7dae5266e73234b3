import { writeToMemory } from '../../bytes/target';
import type { Job } from '../../model/job';
import type { Host } from '../host';
import type { Layer } from '../stack/layer';
import { openLayer } from './open-layer';
import { loadKind } from './varieties';

/** An archive with nothing in it, to add to. */
export async function emptyLayer(name: string, variety: string, host: Host, job: Job): Promise<Layer> {
  const { saver } = await loadKind(variety);
  const prepared = await saver.prepare({ variety, entries: [], encrypt: false }, job);
  const bytes = await writeToMemory((target) => prepared.write(target, job));
  const layer = await openLayer({ path: name, source: new Blob([bytes]) }, host, { job });
  layer.variety = variety;
  return layer;
}
