import { formatNamedBy, probeArchive, searchForArchive } from '../../archives';
import { loose } from '../../archives/loose';
import type { Bytes } from '../../bytes/arrays';
import { concerning, type Failure, toFailure, unsupported } from '../../bytes/errors';
import { gameOf } from '../../games';
import type { Candidate, Secret } from '../../model/format';
import type { Job } from '../../model/job';
import { plural } from '../../model/wording';
import { applyListfile, wantsNames } from '../names/listfile';
import type { Input, Layer, Unopened } from '../stack/layer';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';
import { isDefinition, shareDefinitions } from './definitions';
import { companionLayers, looseFolderLayers, looseLayer } from './loose-layers';
import { assetFormatOf, examine, notAnArchive, openAs } from './open-layer';
import { joinParts } from './parts';
import { placeLayers } from './place-layers';
import { type Earlier, findEarlier } from './reopening';
import { cameInFolder, isKeyFile, isNamedListfile, isOrderFile, mayBeListfile, mustBeArchive } from './roles';
import { unlockAny } from './unlock';
import { rememberUnopened } from './unopened';

export interface OpenRequest {
  inputs: Input[];
  /** Keeps them out of the stacks that are open already. */
  apart?: boolean;
  secret?: Secret;
  /** The layers that must not be closed even if they are stale, since a front holds typing for them. */
  typedIn?: number[];
}

export interface Opened {
  /** Those that changed or hold the files already, the one to look at first. */
  stacks: Stack[];
  /** One for each file that could not be used; `input` is its index in the request. */
  failures: (Failure & { input: number })[];
  notices: string[];
}

/**
 * Finds out what each dropped file is for, and puts it there. One that fails does not stop the others.
 */
export function openFiles(workspace: Workspace, request: OpenRequest, job: Job): Promise<Opened> {
  return workspace.opening.run(() => new Intake(workspace, request, job).run());
}

/** The opening of one drop. */
class Intake {
  private readonly opened: Opened = { stacks: [], failures: [], notices: [] };
  private readonly inputs: Input[];
  private readonly sample?: string;
  private readonly isApart: boolean;
  /** The stacks that were open before, in which a file may be found again. */
  private readonly before: Stack[];
  /** The stacks that further files may join, the latest first. */
  private readonly joinable: Stack[];

  constructor(
    private readonly workspace: Workspace,
    private readonly request: OpenRequest,
    private readonly job: Job,
  ) {
    this.inputs = joinParts(request.inputs);
    this.sample = this.inputs[0]?.sample;
    this.isApart = request.apart === true || this.sample !== undefined;
    this.before = this.isApart ? [] : workspace.stacks.filter((stack) => !stack.sample);
    this.joinable = this.before.filter((stack) => stack.takesMore).reverse();
  }

  async run(): Promise<Opened> {
    const { inputs, opened, sample, workspace } = this;
    const shown = workspace.stacks.filter((stack) => sample && stack.sample === sample);
    if (shown.length > 0) return { ...opened, stacks: shown };
    if (inputs.length === 0)
      opened.failures.push({ ...toFailure(unsupported('there are no files in what was dropped')), input: -1 });

    const { added, again, unopened, others } = await this.openArchives();
    const orderFiles = await this.readOrderFiles();
    const archives = [...added, ...this.takeAgain(again)];
    const offered = new Map([...(this.isApart ? [] : workspace.waitingOrderFiles), ...orderFiles]);
    const { stacks, warnings, usedOrderFiles } = placeLayers(workspace, added, this.joinable, offered);
    for (const [path, bytes] of offered) {
      if (usedOrderFiles.has(path)) workspace.waitingOrderFiles.delete(path);
      else if (!path.includes('/')) workspace.waitingOrderFiles.set(path, bytes);
    }
    opened.stacks.unshift(...stacks);
    opened.notices.push(...warnings);
    rememberUnopened(unopened, [...opened.stacks, ...this.joinable], opened.stacks[0]);

    const isGameFolder = archives.length + unopened.length > 0;
    const inFolders = inputs.filter(cameInFolder);
    if (isGameFolder) await this.addLooseFolders(archives, inFolders);
    workspace.listfiles.push(...inFolders.filter(isNamedListfile).map(({ source }) => source));
    const taken = this.useDefinitions();
    const assets = await this.useOthers(others.filter((input) => !usedOrderFiles.has(input.path) && !taken.has(input)));
    await this.addLooseFiles(isGameFolder ? assets : [...inFolders.filter((input) => !taken.has(input)), ...assets]);

    opened.stacks = [...new Set(opened.stacks)];
    if (sample) for (const stack of opened.stacks) stack.takesMore = false;
    return opened;
  }

  /** Reports the inputs that fail, and returns them. */
  private async forEach(
    inputs: readonly Input[],
    handle: (input: Input, candidate: Candidate) => Promise<void>,
  ): Promise<Unopened[]> {
    const { job, request, workspace } = this;
    const failed: Unopened[] = [];
    for (const input of inputs) {
      job.signal.throwIfAborted();
      try {
        await handle(input, await examine(input, workspace.host));
      } catch (error) {
        job.signal.throwIfAborted();
        const index = request.inputs.findIndex(
          ({ path, source }) => path === input.path && (source === input.source || 'parts' in input.source),
        );
        this.opened.failures.push({ ...toFailure(concerning(input.path, error)), input: index });
        failed.push({ input, failure: toFailure(error) });
      }
    }
    job.signal.throwIfAborted();
    return failed;
  }

  /** Changes nothing yet, so a Cancel leaves the workspace as it was. */
  private async openArchives(): Promise<{ added: Layer[]; again: Again[]; unopened: Unopened[]; others: Input[] }> {
    const { job, workspace, request } = this;
    const unclaimed = this.before.flatMap(({ layers }) => layers).filter(({ decoder }) => decoder !== loose);
    const added: Layer[] = [];
    const again: Again[] = [];
    const others: Input[] = [];
    // A game folder holds many thousands of other files, so there only the likely names are looked into.
    const likely = this.inputs.filter((input) => !cameInFolder(input) || formatNamedBy(input.path));
    const unopened = await this.forEach(likely, async (input, candidate) => {
      const earlier = await findEarlier(input, unclaimed, workspace.host);
      if (earlier) unclaimed.splice(unclaimed.indexOf(earlier.layer), 1);
      if (earlier && !earlier.isStale) return void again.push({ ...earlier, input });

      const isAsset = !formatNamedBy(input.path) && assetFormatOf(candidate) !== undefined;
      const format = (await probeArchive(candidate)) ?? (isAsset ? undefined : await searchForArchive(candidate, job));
      if (!format) {
        if (mustBeArchive(input.path)) throw notAnArchive(candidate);
        if (!cameInFolder(input)) others.push(input);
        return;
      }
      const fresh = await openAs(format, input, candidate, { job, secret: request.secret });
      if (earlier) again.push({ ...earlier, input, fresh });
      else added.push(fresh);
    });
    return { added, again, unopened, others };
  }

  /** An unchanged archive stays as it is, with its edits. A changed one takes the place of its stale layer. */
  private takeAgain(again: readonly Again[]): Layer[] {
    const layers = again.map(({ layer, input, fresh = layer }) => {
      const { stack } = this.workspace.locate(layer.id);
      const isPathNew = input.path.length > layer.path.length;
      // The longer path tells more about the load order.
      fresh.input = { ...fresh.input, path: isPathNew ? input.path : layer.path };
      if (fresh !== layer) this.retire(layer, fresh);
      if (isPathNew) stack.add([]);
      this.opened.stacks.push(stack);
      return fresh;
    });
    const tell = (some: readonly Again[], what: string): void => {
      if (some.length > 0)
        this.opened.notices.push(`${what}: ${some.length === 1 ? some[0].layer.name : plural(some.length, 'archive')}`);
    };
    tell(
      again.filter(({ isStale }) => !isStale),
      'Open already',
    );
    tell(
      again.filter(({ isStale }) => isStale),
      'Read again after a change on disk',
    );
    return layers;
  }

  private retire(stale: Layer, fresh: Layer): void {
    const { workspace, request, opened } = this;
    const hasTyping = request.typedIn?.includes(stale.id);
    if (hasTyping) workspace.addStack(gameOf(stale), false).place(stale);
    workspace.replace(stale, fresh);
    if (hasTyping) opened.notices.push(`The old ${stale.name} stays open by itself, with what you were typing`);
    else if (stale.edits.count > 0)
      opened.notices.push(
        `The old ${stale.name} is closed. Its unsaved edits are offered again for that file, or for one saved from it`,
      );
  }

  private async readOrderFiles(): Promise<Map<string, Bytes>> {
    const read = new Map<string, Bytes>();
    await this.forEach(this.inputs.filter(isOrderFile), async (input, { source }) => {
      read.set(input.path, await source.read(0, source.size));
    });
    return read;
  }

  private async addLooseFolders(archives: readonly Layer[], inFolders: readonly Input[]): Promise<void> {
    const files = inFolders.filter(({ path }) => !mustBeArchive(path));
    for (const stack of new Set(this.opened.stacks)) {
      const own = archives.filter((layer) => stack.layers.includes(layer));
      for (const layer of await looseFolderLayers(stack, own, files)) this.addToGame(stack, layer);
    }
  }

  /** Returns the dropped definitions if a stack has taken them. The user's selection stays where it is. */
  private useDefinitions(): Set<Input> {
    const dropped = this.inputs.filter(isDefinition);
    const stacks = shareDefinitions(this.workspace, dropped);
    if (stacks.length === 0 || dropped.length === 0) return new Set();
    this.opened.notices.push(`Added ${plural(dropped.length, 'definition')} to ${stacks[0].game.label}`);
    return new Set(dropped);
  }

  /** Takes keys and listfiles, and returns the files that are to be shown. */
  private async useOthers(others: readonly Input[]): Promise<Input[]> {
    const { workspace, job, opened } = this;
    const assets: Input[] = [];
    await this.forEach(others, async (input, candidate) => {
      if (isKeyFile(input)) return void opened.stacks.push(...(await unlockAny(workspace, candidate.source, job)));
      if (mayBeListfile(input)) workspace.listfiles.push(input.source);
      if (mayBeListfile(input) && workspace.layers.some(wantsNames)) {
        const { named, stacks } = await applyListfile(workspace, candidate.source, job);
        opened.notices.push(`${input.path} named ${plural(named, 'entry', 'entries')}`);
        if (named > 0) return void opened.stacks.push(...stacks);
      }
      const isAsset = candidate.source.size > 0 && !formatNamedBy(input.path) && assetFormatOf(candidate);
      if (!isAsset) throw notAnArchive(candidate);
      assets.push(input);
    });
    return assets;
  }

  private async addLooseFiles(files: readonly Input[]): Promise<void> {
    const { workspace, opened } = this;
    let left = files;
    for (const stack of this.joinable) {
      const layers = await companionLayers(stack, left);
      for (const layer of layers) this.addToGame(stack, layer);
      left = left.filter(({ path }) => !layers.some((layer) => layer.path === path));
    }
    if (left.length === 0) return;
    const layer = looseLayer(left);
    const open = this.before.flatMap(({ layers }) => layers).filter(({ decoder }) => decoder === loose);
    const earlier = await findEarlier(layer.input, open, workspace.host);
    // Any other of its files may have changed, and it has no edits to lose.
    if (earlier) opened.stacks.push(workspace.replace(earlier.layer, layer));
    else opened.stacks.push(...placeLayers(workspace, [layer], this.joinable).stacks);
  }

  /** A game reads one loose file or folder of each name. */
  private addToGame(stack: Stack, layer: Layer): void {
    const earlier = stack.layers.find(({ decoder, path }) => decoder === loose && path === layer.path);
    if (earlier) this.workspace.replace(earlier, layer);
    else stack.add([layer]);
    this.opened.stacks.push(stack);
  }
}

/** An archive that is dropped again, with its new layer if the earlier one is stale. */
interface Again extends Earlier {
  input: Input;
  fresh?: Layer;
}
