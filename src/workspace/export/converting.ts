import { withoutExtension } from '../../model/paths';
import type { BulkWork } from '../bulk/run-batches';
import { lookupsOf } from '../decode/lookups';
import { chosenEncodingsOf, traitsOf } from '../decode/traits';
import type { ExportPlan } from './plan';
import type { ExportTarget } from './target';
import type { ConvertedNames } from './visit-files';

/**
 * Starts the batches of a converting export. What a file becomes, and so its name, is known only once the task has read it.
 * Batches get their names in the order they were started, so the same file wins a contested name every time.
 */
export function convertingStarter(
  { catalog, paths: planned, allocator }: ExportPlan,
  target: ExportTarget,
): BulkWork<Awaited<ReturnType<ExportTarget['startBatch']>>>['run'] {
  let lastNamed: Promise<unknown> = Promise.resolve();

  return async ({ batch, files }, signal) => {
    const paths = files.map((file) => planned.get(file) as string);
    const notes = new Map<number, string>();
    const rename = (extension: string | undefined, index: number): void => {
      if (!extension) return;
      const wanted = `${withoutExtension(paths[index])}.${extension}`;
      paths[index] = allocator.claimExactly(wanted) ? wanted : allocator.claim(`${paths[index]}.${extension}`);
      if (paths[index] !== wanted) notes.set(index, `saved as ${paths[index]}, since ${wanted} is taken`);
      planned.set(files[index], paths[index]);
    };

    const earlier = lastNamed;
    let letNextName = (): void => {};
    lastNamed = new Promise<void>((resolve) => (letNextName = resolve));
    // A task that the pool starts over asks again, and must get the same names.
    let naming: Promise<void> | undefined;
    const nameConverted: ConvertedNames['nameConverted'] = async (extensions) => {
      await (naming ??= earlier.then(() => extensions.forEach(rename)).finally(letNextName));
      return paths;
    };

    const converting = {
      traits: traitsOf(catalog, files[0]),
      sourcePaths: catalog.paths(files),
      encodings: chosenEncodingsOf(catalog, files),
    };
    const finish = await target
      .startBatch({ batch, paths, converting }, { signal, callbacks: { ...lookupsOf(catalog), nameConverted } })
      .finally(letNextName);
    return async () =>
      (await finish()).map((outcome, index) => {
        const note = notes.get(index);
        return note ? { ...outcome, warnings: [...(outcome.warnings ?? []), note] } : outcome;
      });
  };
}
