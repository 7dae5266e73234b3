import { formatNamedBy, probeArchive, searchForArchive } from '../../archives';
import { loose, looseArchive } from '../../archives/loose';
import { concerning, type Failure, toFailure, unsupported } from '../../bytes/errors';
import { MiB } from '../../bytes/limits';
import { GAMES } from '../../games';
import type { Candidate, Secret } from '../../model/format';
import type { Job } from '../../model/job';
import { extensionOf } from '../../model/paths';
import { plural } from '../../model/wording';
import { applyListfile, wantsNames } from '../names/listfile';
import { type Input, Layer } from '../stack/layer';
import type { Stack, Unopened } from '../stack/stack';
import type { Workspace } from '../workspace';
import { assetFormatOf, examine, notAnArchive, openAs } from './open-layer';
import { joinParts } from './parts';
import { placeLayers } from './place-layers';
import { cameInFolder, mustBeArchive } from './roles';
import { unlockAny } from './unlock';
import { rememberUnopened } from './unopened';

const MAX_ORDER_FILE_BYTES = MiB;
const KEY_FILE_EXTENSION = 'grfkey';
const LISTFILE_EXTENSIONS = ['', 'txt', 'lst', 'csv', 'listfile'];

export interface OpenRequest {
  inputs: Input[];
  /** Keeps them out of the stacks that are open already. */
  apart?: boolean;
  secret?: Secret;
}

export interface Opened {
  /** Those that changed, the one to look at first. */
  stacks: Stack[];
  /** One for each file that could not be used; `input` is its index in the request. */
  failures: (Failure & { input: number })[];
  notices: string[];
}

const isOrderFile = ({ path, source }: Input): boolean =>
  source.size <= MAX_ORDER_FILE_BYTES && GAMES.some((game) => game.isOrderFile?.(path));

/** Finds out what each dropped file is for, and puts it there. One that fails does not stop the others. */
export async function openFiles(workspace: Workspace, request: OpenRequest, job: Job): Promise<Opened> {
  const { apart = false, secret } = request;
  const inputs = joinParts(request.inputs);
  const opened: Opened = { stacks: [], failures: [], notices: [] };
  const forEach = async (
    some: Input[],
    handle: (input: Input, candidate: Candidate) => Promise<void>,
  ): Promise<Unopened[]> => {
    const failed: Unopened[] = [];
    for (const input of some) {
      job.signal.throwIfAborted();
      try {
        await handle(input, await examine(input, workspace.host));
      } catch (error) {
        job.signal.throwIfAborted();
        const index = request.inputs.findIndex(
          ({ path, source }) => path === input.path && (source === input.source || 'parts' in input.source),
        );
        opened.failures.push({ ...toFailure(concerning(input.path, error)), input: index });
        failed.push({ input, failure: toFailure(error) });
      }
    }
    job.signal.throwIfAborted();
    return failed;
  };

  // A game folder holds many thousands of other files, so there only the likely names are looked into.
  const likely = inputs.filter((input) => !cameInFolder(input) || formatNamedBy(input.path));
  const layers: Layer[] = [];
  const others: Input[] = [];
  const unopened = await forEach(likely, async (input, candidate) => {
    const isAsset = !formatNamedBy(input.path) && assetFormatOf(candidate) !== undefined;
    const format = (await probeArchive(candidate)) ?? (isAsset ? undefined : await searchForArchive(candidate, job));
    if (format) layers.push(await openAs(format, input, candidate, { job, secret }));
    else if (mustBeArchive(input.path)) throw notAnArchive(candidate);
    else if (!cameInFolder(input)) others.push(input);
  });
  const hadArchives = layers.length + opened.failures.length > 0;

  const orderFiles = new Map<Input, Uint8Array<ArrayBuffer>>();
  await forEach(inputs.filter(isOrderFile), async (input, { source }) => {
    orderFiles.set(input, await source.read(0, source.size));
  });
  const placed = placeLayers(workspace, layers, orderFiles, apart);
  opened.stacks.push(...placed.stacks);
  opened.notices.push(...placed.warnings);
  const joinable = apart ? [] : workspace.stacks.filter(({ takesMore }) => takesMore);
  rememberUnopened(unopened, [...placed.stacks, ...joinable], placed.stacks[0]);

  const looseFiles = hadArchives ? [] : inputs.filter(cameInFolder);
  await forEach(others, async (input, candidate) => {
    if (placed.usedOrderFiles.has(input)) return;
    if (extensionOf(input.path) === KEY_FILE_EXTENSION) {
      return void opened.stacks.push(...(await unlockAny(workspace, candidate.source, job)));
    }
    if (LISTFILE_EXTENSIONS.includes(extensionOf(input.path)) && workspace.layers.some(wantsNames)) {
      const { named, stacks } = await applyListfile(workspace, candidate.source, job);
      opened.notices.push(`${input.path} named ${plural(named, 'entry', 'entries')}`);
      if (named > 0) return void opened.stacks.push(...stacks);
    }
    const isAsset = candidate.source.size > 0 && !formatNamedBy(input.path) && assetFormatOf(candidate);
    if (!isAsset) throw notAnArchive(candidate);
    looseFiles.push(input);
  });

  if (looseFiles.length > 0) {
    const stacks = placeLayers(workspace, [looseLayer(looseFiles)], new Map(), apart).stacks;
    opened.stacks.push(...stacks);
  } else if (inputs.length === 0) {
    opened.failures.push({ ...toFailure(unsupported('there are no files in what was dropped')), input: -1 });
  }
  opened.stacks = [...new Set(opened.stacks)];
  return opened;
}

function looseLayer(files: readonly Input[]): Layer {
  const [{ path, source }] = files;
  const name = path.split('/')[0];
  const isOneThing = files.length === 1 || cameInFolder(files[0]);
  return new Layer(
    { path: isOneThing ? name : `${name} and ${files.length - 1} more`, source },
    loose,
    looseArchive(files),
  );
}
