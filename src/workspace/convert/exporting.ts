import { loose } from '../../archives/loose';
import { withoutExtension } from '../../model/paths';
import { batchOf, type Outcome } from '../bulk/batch';
import type { Share } from '../bulk/run-batches';
import { lookupsOf } from '../decode/lookups';
import { traitsOf } from '../decode/traits';
import type { PathAllocator } from '../export/safe-paths';
import type { ExportTarget } from '../export/target';
import type { Pool } from '../pool';
import type { Catalog } from '../stack/catalog';
import { type Item } from '../stack/item';

/** The part of an export's plan that converting uses. */
interface Paths {
  catalog: Catalog;
  paths: Map<number, string>;
  allocator: PathAllocator;
}

/**
 * `ExportTarget.startBatch` with a conversion before it. What a file becomes, and so its name, is known only once it has
 * been read; the results then reach the target as an archive of their own.
 */
export async function startConverting(
  { catalog, paths, allocator }: Paths,
  { batch, files }: Share,
  target: ExportTarget,
  pool: Pool,
  signal: AbortSignal,
): Promise<() => Promise<Outcome<number>[]>> {
  const pathOf = (file: number): string => paths.get(file) as string;
  const { blob, outcomes } = await pool.tasks.convert.convertBatch(
    { batch, paths: files.map(pathOf), traits: traitsOf(catalog, files[0]) },
    { signal, callbacks: lookupsOf(catalog) },
  );
  return async () => {
    const items: Item[] = [];
    const readable: number[] = [];
    let offset = 0;
    for (const [index, outcome] of outcomes.entries()) {
      if (outcome.failure) continue;
      const { size, format, troubles } = outcome.value;
      const file = files[index];
      if (format) {
        const wanted = `${withoutExtension(pathOf(file))}.${format}`;
        const path = allocator.claimExactly(wanted) ? wanted : allocator.claim(`${pathOf(file)}.${format}`);
        if (path !== wanted) troubles.push(`saved as ${path}, since ${wanted} is taken`);
        paths.set(file, path);
      }
      items.push({ plan: { offset, length: size, size } });
      readable.push(file);
      offset += size;
    }
    const origin = { decoder: loose.id, source: blob, shared: undefined };
    const written = (await (await target.startBatch(batchOf(origin, items), readable.map(pathOf), signal))()).values();
    return outcomes.map((outcome) =>
      outcome.failure
        ? outcome
        : {
            ...(written.next().value as Outcome<number>),
            warnings: [...(outcome.warnings ?? []), ...outcome.value.troubles],
          },
    );
  };
}
