import { concerning } from '../../bytes/errors';
import { checkLimit, LIMITS } from '../../bytes/limits';
import { spill } from '../../bytes/source';
import { gameOf } from '../../games';
import type { Job } from '../../model/job';
import { baseName } from '../../model/paths';
import { openFile } from '../decode/content';
import type { Catalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';
import { openLayer } from './open-layer';

/** The last look inside each entry of a layer, with what its bytes depended on then. */
const looks = new WeakMap<Layer, Map<number, { version: unknown; stack: Promise<number | undefined> }>>();

/** Opens an entry that is an archive itself, as a stack of its own. Asked again, it gives the stack that is still open. */
export function openNested(workspace: Workspace, catalog: Catalog, file: number, job: Job): Promise<Stack> {
  const [outer, entry] = [catalog.layerOf(file), catalog.entryOf(file)];
  const version = catalog.isPatched(file) ? catalog : outer.edits.byEntry.get(entry)?.content;
  const byEntry = looks.get(outer) ?? new Map();
  looks.set(outer, byEntry);
  const last = byEntry.get(entry);
  const earlier: Promise<number | undefined> =
    last && last.version === version ? last.stack : Promise.resolve(undefined);
  const opening = earlier.then(
    (id) => workspace.stacks.find((stack) => stack.id === id) ?? openAnew(workspace, catalog, file, job),
  );
  byEntry.set(entry, {
    version,
    stack: opening.then(
      ({ id }) => id,
      () => undefined,
    ),
  });
  return opening;
}

async function openAnew(workspace: Workspace, catalog: Catalog, file: number, job: Job): Promise<Stack> {
  const path = baseName(catalog.path(file));
  const outer = catalog.layerOf(file);
  const inside = [...(outer.input.inside ?? []), outer.name];
  try {
    checkLimit('the number of archives around it', inside.length, LIMITS.nesting);
    const entry = await openFile(catalog, file, workspace.host);
    const chunks = async function* (): AsyncGenerator<Uint8Array<ArrayBuffer>> {
      let done = 0;
      for await (const chunk of entry.stream()) {
        job.signal.throwIfAborted();
        done += chunk.length;
        job.progress(done, entry.content.size);
        yield chunk;
      }
    };
    const layer = await openLayer({ path, source: await spill(chunks()), inside }, workspace.host, { job });
    const stack = workspace.addStack(gameOf(layer), false);
    stack.place(layer);
    return stack;
  } catch (error) {
    throw concerning(path, error);
  }
}
