import { equalBytes } from '../../bytes/arrays';
import { KiB } from '../../bytes/limits';
import type { ByteSource, SourceSpec } from '../../bytes/source';
import type { Host } from '../host';
import { type Input, type Layer, mayBeSamePath } from '../stack/layer';

const WINDOW_SIZE = 64 * KiB;
/** Files up to 4 MiB are compared whole, and larger ones in this many places. */
const WINDOWS = 64;

/** An open layer that came from the file now dropped again. It is stale if that file has changed on disk since. */
export interface Earlier {
  layer: Layer;
  isStale: boolean;
}

/** A browser does not say where a file lies, and two versions of a game have the same names, so the name alone is not enough. */
export async function findEarlier(input: Input, open: readonly Layer[], host: Host): Promise<Earlier | undefined> {
  for (const layer of open) {
    const isFromDisk = !layer.input.inside && !layer.input.scan && layer.variety === undefined;
    if (!isFromDisk || !mayBeSamePath(layer.path, input.path)) continue;
    const [before, now] = [layer.input.source, input.source];
    if (!(await canBeRead(host.open(before)))) return { layer, isStale: true };
    if (stampOf(before) === stampOf(now) && (await lookAlike(host.open(before), host.open(now))))
      return { layer, isStale: false };
  }
  return undefined;
}

const stampOf = (source: SourceSpec): string => `${source.size} ${source instanceof File ? source.lastModified : ''}`;

/** Both ends, since any part of a split archive may be the one that has changed. */
const canBeRead = (source: ByteSource): Promise<boolean> =>
  Promise.all([source.read(0, 1), source.read(Math.max(0, source.size - 1), 1)]).then(
    () => true,
    () => false,
  );

async function lookAlike(a: ByteSource, b: ByteSource): Promise<boolean> {
  const step = Math.max(WINDOW_SIZE, Math.ceil(a.size / WINDOWS));
  // From the end, where most formats keep their directory.
  for (let end = a.size; end > 0; end -= step) {
    const start = Math.max(0, end - WINDOW_SIZE);
    if (!equalBytes(await a.read(start, end - start), await b.read(start, end - start))) return false;
  }
  return true;
}
