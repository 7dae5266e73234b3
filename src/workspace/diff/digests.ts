import type { Failure } from '../../bytes/errors';
import type { Job } from '../../model/job';
import { type FileGroup, runBatches } from '../bulk/run-batches';
import type { Pool } from '../pool';
import { resident } from '../service';
import type { Catalog } from '../stack/catalog';
import { awaitBoth, type Both, mapBoth } from './change';
import type { DigestBlock } from './tasks';

/** A 64-bit digest of each file that has been read. A comparison keeps nothing else of a file's content. */
export class Digests {
  readonly failures = new Map<number, Failure>();
  private readonly values: BigUint64Array;
  private readonly known: Uint8Array;

  constructor(count: number) {
    this.values = new BigUint64Array(count);
    this.known = new Uint8Array(count);
  }

  of(file: number): bigint | undefined {
    return this.known[file] ? this.values[file] : undefined;
  }

  add(files: readonly number[], { digests, failures }: DigestBlock): void {
    files.forEach((file, index) => {
      this.values[file] = digests[index];
      this.known[file] = 1;
    });
    for (const [index, failure] of failures) {
      this.known[files[index]] = 0;
      this.failures.set(files[index], failure);
    }
  }
}

/** False if either file was not read. */
export function haveEqualDigests(digests: Both<Digests>, { before, after }: Both<number>): boolean {
  const digest = digests.before.of(before);
  return digest !== undefined && digest === digests.after.of(after);
}

/** Reads each version in the order it lies on disk, however the other is laid out. */
export function takeDigests(
  what: 'stored' | 'values',
  catalogs: Both<Catalog>,
  files: Both<readonly number[]>,
  pool: Pool,
  { signal, progress }: Job,
): Promise<Both<Digests>> {
  const states = mapBoth(catalogs, () => ({ done: 0, total: 0 }));
  const failed = new AbortController();
  const digestSide = async (catalog: Catalog, side: keyof typeof files): Promise<Digests> => {
    const digests = new Digests(catalog.count);
    const job: Job = {
      signal: AbortSignal.any([signal, failed.signal]),
      progress(done, total) {
        states[side] = { done, total };
        progress(states.before.done + states.after.done, states.before.total + states.after.total);
      },
    };
    const run = ({ batch, files: [first] }: FileGroup, signal: AbortSignal): Promise<DigestBlock> =>
      what === 'stored'
        ? pool.tasks.diff.digestStored(batch, { signal })
        : pool.tasks.diff.digestValues(
            { batch, strings: resident(catalog.layerOf(first).archive.records?.strings) },
            { signal },
          );
    await runBatches(catalog, files[side], pool, job, { run, take: (block, group) => digests.add(group.files, block) });
    return digests;
  };
  return awaitBoth(mapBoth(catalogs, digestSide)).finally(() => failed.abort());
}
