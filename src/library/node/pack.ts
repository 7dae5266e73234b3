import { basename, resolve } from 'node:path';
import { invalid } from '../../bytes/errors';
import { parseCodePage } from '../../codecs/text';
import { gameOf } from '../../games';
import { Draft } from '../../workspace/edits/draft';
import { lossesOf } from '../../workspace/findings';
import { emptyLayer } from '../../workspace/open/empty-layer';
import { looseLayer } from '../../workspace/open/loose-layers';
import { wholeArchive } from '../../workspace/save/contents';
import { packInto } from '../../workspace/save/pack';
import { prepareSave } from '../../workspace/save/save';
import { Catalog } from '../../workspace/stack/catalog';
import type { Input } from '../../workspace/stack/layer';
import type { Stack } from '../../workspace/stack/stack';
import { loadGlobMatcher } from '../../workspace/tree/filter';
import { placeInNewArchive } from '../../workspace/tree/placing';
import type { Workspace } from '../../workspace/workspace';
import { removeFiles } from '../edit';
import { plainFindings } from '../findings';
import { chooseVariety, targetOf } from '../new-archive';
import { openStack } from '../opening';
import { jobOf } from '../session';
import type { PackOptions } from '../types/options';
import type { PackResult } from '../types/results';
import { specOfFile } from './file-system';
import { filesBelow } from './folder-inputs';
import { isSameFile, NodeSession } from './session';

export { SeveralProblems } from '../../workspace/importing/problems';

export async function packFolder(folder: string, out: string, options: PackOptions): Promise<PackResult> {
  using session = new NodeSession();
  const { base, encrypt = false, overwrite = false } = options;
  const { workspace, disk } = session;
  if (base !== undefined) {
    specOfFile(base);
    if (isSameFile(base, out))
      throw invalid(`${out} is the base archive, which is never written over. Choose another --out`);
  }
  disk.checkOutput(out, overwrite);
  const own = [out, base].flatMap((path) => (path ? resolve(path) : []));
  const files = filesBelow(folder).filter(({ path }) => !own.includes(resolve(folder, path)));

  const opened = base === undefined ? undefined : (await openStack(session, [base], options)).stack;
  const variety = await chooseVariety(out, options, opened?.layers[0]);
  const stack = opened ?? (await startEmpty(workspace, basename(out), variety, options));
  const top = placeInNewArchive(stack.game, { name: basename(resolve(folder)), paths: files.map(({ path }) => path) });
  const unmatched: string[] = [];
  const inputs = await without(
    files.map(({ path, source }) => ({ path: top + path, source })),
    options.exclude ?? [],
    top,
    unmatched,
  );
  const losses = plainFindings(lossesOf(stack.catalog));
  const draft = new Draft(workspace, stack);
  const leftOut = await packInto(draft, workspace, inputs, jobOf(options, 'Comparing'), options.guessTypes);
  const changed = draft.commit('Pack');
  const removed = await matching(stack.catalog, options.remove ?? [], '', unmatched);
  if (removed.size > 0) await removeFiles(workspace, stack, [...removed]);

  const choices = { name: basename(out), variety, encrypt, target: targetOf(options) };
  const save = await prepareSave(
    wholeArchive(stack.layers[0]),
    choices,
    workspace.host,
    jobOf(options, 'Preparing'),
    workspace.pool,
  );
  const size = await disk.writeArchive(save, out, options);
  const placed = top ? [`the files go into ${top}, where the game looks for them`] : [];
  return {
    entryCount: save.entryCount,
    isComplete: save.isComplete,
    size,
    changed,
    leftOut,
    losses,
    notes: [...placed, ...unmatched.map((glob) => `no path matches ${glob}`), ...draft.notes, ...save.notes],
  };
}

/** A glob may leave out the folder `top`. Those that match nothing are added to `unmatched`. */
async function matching(
  catalog: Catalog,
  globs: readonly string[],
  top: string,
  unmatched: string[],
): Promise<Set<number>> {
  if (globs.length === 0) return new Set();
  const match = await loadGlobMatcher(catalog.layers);
  return new Set(
    globs.flatMap((glob) => {
      const files = [...match(catalog, glob), ...(top ? match(catalog, top + glob) : [])];
      if (files.length === 0) unmatched.push(glob);
      return files;
    }),
  );
}

async function without(inputs: Input[], globs: readonly string[], top: string, unmatched: string[]): Promise<Input[]> {
  if (inputs.length === 0 || globs.length === 0) return inputs;
  const excluded = await matching(new Catalog([looseLayer(inputs)]), globs, top, unmatched);
  return inputs.filter((_, file) => !excluded.has(file));
}

async function startEmpty(workspace: Workspace, name: string, variety: string, options: PackOptions): Promise<Stack> {
  const layer = await emptyLayer(name, variety, workspace.host, jobOf(options, 'Starting'));
  if (options.codePage) layer.codePage = parseCodePage(options.codePage);
  const stack = workspace.addStack(gameOf(layer), false);
  stack.place(layer);
  return stack;
}
