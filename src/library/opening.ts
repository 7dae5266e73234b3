import { concerning, damaged, invalid, toFailure } from '../bytes/errors';
import type { SourceSpec } from '../bytes/source';
import { parseCodePage } from '../codecs/text';
import { gameOf } from '../games';
import type { Secret } from '../model/format';
import type { Game } from '../model/game';
import { SPELLINGS } from '../model/paths';
import { applyListfile } from '../workspace/names/listfile';
import { recoverNames } from '../workspace/names/recover';
import { definitionsLayer, isDefinition } from '../workspace/open/definitions';
import { type Opened, openFiles } from '../workspace/open/open-files';
import { examine, openLayer, scannableByName } from '../workspace/open/open-layer';
import { joinParts } from '../workspace/open/parts';
import { isKeyFile } from '../workspace/open/roles';
import { readKeyFile, unlock } from '../workspace/open/unlock';
import type { Input, Layer, Unopened } from '../workspace/stack/layer';
import type { Stack } from '../workspace/stack/stack';
import { Workspace } from '../workspace/workspace';
import { diskOf, type FoundSource, jobOf, type Session } from './session';
import { findSourceFolders, openSourceFolder } from './sources';
import type { OpenOptions, Source } from './types/options';

export interface OpenedStack {
  stack: Stack;
  notes: string[];
}

interface OpenedSource {
  layers: Layer[];
  /** Set where the layers do not tell it. */
  game?: Game;
  unopened?: Unopened[];
  notes?: string[];
}

/** Opens archives and game folders as one stack, in the order given, with all the names that can be found. */
export async function openStack(
  session: Session,
  sources: readonly Source[],
  options: OpenOptions,
): Promise<OpenedStack> {
  const { workspace } = session;
  if (sources.length === 0) throw invalid('there is nothing to open: give at least one archive');
  const secret = await readSecret(session, options.key);
  const opened: OpenedSource[] = [];
  for (const found of findSources(session, sources)) {
    const below = opened.flatMap(({ layers }) => layers);
    opened.push(
      'folder' in found
        ? await openFolderOrSources(workspace, found, below, secret, options)
        : await openArchive(workspace, found.name, found.archive, secret, options),
    );
  }
  const layers = opened.flatMap(({ layers }) => layers);
  const stack = workspace.addStack(opened[0].game ?? gameOf(layers[0]), false);
  // A program saves the stack as one archive, and holds on to its files while it edits them.
  stack.chosenMod = false;
  for (const layer of layers) {
    if (options.codePage) layer.chooseCodePage(parseCodePage(options.codePage));
    if (options.names && layer.archive.codePage === SPELLINGS.korean) layer.codePage = SPELLINGS[options.names];
    stack.place(layer);
  }
  for (const archive of opened.flatMap(({ unopened = [] }) => unopened)) stack.addUnopened(archive);
  if (secret && layers.some(({ archive }) => archive.locks?.takesSecret))
    await unlock(workspace, [stack], secret, jobOf(options, 'Unlocking'));
  for (const listfile of options.listfiles ?? [])
    await applyListfile(workspace, workspace.host.open(specOf(session, listfile)), jobOf(options, 'Reading names'));
  await recoverNames(workspace, stack, jobOf(options, 'Recovering names'));
  return { stack, notes: opened.flatMap(({ notes = [] }) => notes) };
}

const specOf = (session: Session, source: Source): SourceSpec =>
  typeof source === 'string' ? diskOf(session).sourceOf(source) : source;

/** The files that a browser's folder picker gives form one source, in the place of the first of them. */
function findSources(session: Session, sources: readonly Source[]): FoundSource[] {
  const paths = sources.filter((source) => typeof source === 'string');
  const found = new Map<Source, FoundSource>(paths.length > 0 ? diskOf(session).find(paths) : []);
  const blobs = sources.filter((source) => typeof source !== 'string');
  const inputs = blobs.map((source, index) => ({
    path: source instanceof File ? source.webkitRelativePath || source.name : `archive ${index + 1}`,
    source,
  }));
  const folder = inputs.filter(({ source }) => source instanceof File && source.webkitRelativePath);
  if (folder.length > 0) found.set(folder[0].source, { name: folder[0].path.split('/')[0], folder });
  const inFolder = new Set(folder);
  for (const archive of joinParts(inputs.filter((input) => !inFolder.has(input)))) {
    const first = 'parts' in archive.source ? archive.source.parts[0] : archive.source;
    found.set(first as Blob, { name: archive.path, archive });
  }
  return sources.flatMap((source) => found.get(source) ?? []);
}

async function readSecret(session: Session, key: Source | undefined): Promise<Secret | undefined> {
  if (key === undefined) return undefined;
  const isPassword = typeof key === 'string' && !isKeyFile({ path: key }) && !session.disk?.exists(key);
  return isPassword ? { password: key } : readKeyFile(session.workspace.host.open(specOf(session, key)));
}

async function openArchive(
  { host }: Workspace,
  name: string,
  input: Input,
  secret: Secret | undefined,
  options: OpenOptions,
): Promise<OpenedSource> {
  if (isDefinition(input)) return { layers: [definitionsLayer([input])] };
  const open = (secret?: Secret): Promise<Layer> =>
    openLayer({ ...input, scan: options.scan }, host, { job: jobOf(options, 'Opening'), secret });
  try {
    // Only an archive whose table is locked needs the secret to open; the others get it once they are stacked.
    const layer = await open().catch((error) =>
      secret && toFailure(error).kind === 'locked' ? open(secret) : Promise.reject(error),
    );
    return { layers: [layer] };
  } catch (error) {
    const { kind, message } = toFailure(error);
    const file = kind === 'damaged' && !options.scan ? await examine(input, host) : undefined;
    const canScan = file && file.source.size > 0 && scannableByName(file);
    throw concerning(name, canScan ? damaged(`${message}. A scan (--scan) may find intact files`) : error);
  }
}

/** Sources that do not compile are refused over a game. Alone they are opened as loose files, with the reason. */
async function openFolderOrSources(
  workspace: Workspace,
  { name, folder }: { name: string; folder: Input[] },
  below: readonly Layer[],
  secret: Secret | undefined,
  options: OpenOptions,
): Promise<OpenedSource> {
  const [sources] = findSourceFolders(folder, below.slice(0, 1).map(gameOf));
  if (!sources) return openFolder(workspace, name, folder, secret, options);
  try {
    const { layer, notes } = await openSourceFolder(workspace, sources, below, jobOf(options, 'Compiling'));
    return { layers: [layer], game: sources.game, notes };
  } catch (error) {
    const { kind, message } = toFailure(error);
    if (below.length > 0 || kind === 'cancelled') throw concerning(name, error);
    const loose = await openFolder(workspace, name, folder, secret, options);
    return { ...loose, notes: [`${name} was not compiled, and is read as loose files: ${message}`] };
  }
}

/** The archives that the game in a folder would load, in its order, and those that do not open. */
async function openFolder(
  { host, pool }: Workspace,
  name: string,
  inputs: Input[],
  secret: Secret | undefined,
  options: OpenOptions,
): Promise<OpenedSource> {
  const open = (secret?: Secret): Promise<Opened> =>
    openFiles(new Workspace(host, pool), { inputs, secret }, jobOf(options, 'Opening'));
  const plain = await open();
  const hasLockedTable = plain.failures.some(({ kind }) => kind === 'locked');
  const { stacks, failures, notices } = secret && hasLockedTable ? await open(secret) : plain;
  if (stacks.length === 0) throw invalid(failures[0].input < 0 ? `${name}: the folder is empty` : failures[0].message);
  const [main, ...others] = stacks;
  const leftOut = others.map(
    ({ layers }) => `left out, as not part of the same game: ${layers.map(({ path }) => path).join(', ')}`,
  );
  return {
    layers: main.layers.filter(({ enabled }) => enabled),
    unopened: stacks.flatMap(({ unopened }) => [...unopened.values()]),
    notes: [...notices, ...leftOut],
  };
}
