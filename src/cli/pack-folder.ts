import { closeSync, existsSync, openSync, renameSync, rmSync, statSync, writeSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { invalid } from '../bytes/errors';
import { parseCodePage } from '../codecs/text';
import { gameOf } from '../games';
import { onPath, specOfFile } from '../library/node/file-system';
import { filesBelow } from '../library/node/folder-inputs';
import { unfinishedPath } from '../library/node/unfinished';
import { extensionOf } from '../model/paths';
import { formatSize, plural } from '../model/wording';
import { Draft } from '../workspace/edits/draft';
import { SeveralProblems } from '../workspace/importing/problems';
import { wholeArchive } from '../workspace/save/contents';
import { packInto } from '../workspace/save/pack';
import { emptyLayer, prepareSave, type Save } from '../workspace/save/save';
import { loadKinds } from '../workspace/save/varieties';
import type { Layer } from '../workspace/stack/layer';
import type { Stack } from '../workspace/stack/stack';
import { placeInNewArchive } from '../workspace/tree/placing';
import type { StackOptions } from './options';
import type { Session } from './session';
import { Exit, say, terminalJob } from './terminal';

export interface PackOptions extends StackOptions {
  out: string;
  base?: string;
  game?: string;
  encrypt?: boolean;
  overwrite?: boolean;
}

export async function packFolder(session: Session, folder: string, options: PackOptions): Promise<void> {
  const { out, base, encrypt = false } = options;
  const { workspace } = session;
  checkOutput(options);
  const own = [out, base].flatMap((path) => (path ? resolve(path) : []));
  const files = filesBelow(folder).filter(({ path }) => !own.includes(resolve(folder, path)));

  const opened = base === undefined ? undefined : await session.openStack([base]);
  const variety = await chooseVariety(options, opened?.layers[0]);
  const stack = opened ?? (await startEmpty(session, variety, options));
  const top = placeInNewArchive(stack.game, { name: basename(resolve(folder)), paths: files.map(({ path }) => path) });
  if (top) say(`the files go into ${top}, where the game looks for them`);
  const inputs = files.map(({ path, source }) => ({ path: top + path, source }));
  const draft = new Draft(workspace, stack);
  const leftOut = await packInto(draft, workspace, inputs, terminalJob('Comparing')).catch((error: unknown) => {
    if (!(error instanceof SeveralProblems)) throw error;
    for (const line of error.lines) say(line);
    throw invalid(`${out} was not written, because of these ${plural(error.lines.length, 'problem')}`);
  });
  const changed = draft.commit('Pack');

  const choices = { name: basename(out), variety, encrypt };
  const save = await prepareSave(wholeArchive(stack.layers[0]), choices, workspace.host, terminalJob('Preparing'));
  await writeChecked(save, out);
  for (const note of [...leftOut, ...draft.notes, ...save.notes]) say(note);
  if (leftOut.length > 0) process.exitCode = Exit.partly;
  say(
    `${out} written (${formatSize(statSync(out).size)}): ${plural(save.entryCount, 'entry', 'entries')}, ${changed} from ${folder}`,
  );
}

function checkOutput({ out, base, overwrite }: PackOptions): void {
  if (base !== undefined) specOfFile(base);
  if (!existsSync(out)) return;
  const [written, original] = [statSync(out), base === undefined ? undefined : statSync(base)];
  if (written.dev === original?.dev && written.ino === original.ino) {
    throw invalid(`${out} is the base archive, which is never written over. Choose another --out`);
  }
  if (!overwrite) throw invalid(`${out} exists already and was left as it is. --overwrite replaces it`);
}

export async function chooseVariety({ out, game, encrypt }: PackOptions, base: Layer | undefined): Promise<string> {
  const kinds = await loadKinds();
  const named = kinds.filter(({ variety }) => variety.extensions.includes(extensionOf(out)));
  if (named.length === 0) {
    const known = new Set(kinds.flatMap(({ variety }) => variety.extensions));
    throw invalid(`${out}: the extension names no kind of archive. Use one of: ${[...known].join(', ')}`);
  }
  const ofBase = await kinds
    .find(({ format }) => format === base?.decoder.id)
    ?.saver.varietyOf((base as Layer).original, (base as Layer).name);
  const wanted = game?.toLowerCase();
  const kind =
    wanted === undefined
      ? (named.find(({ variety }) => variety.id === ofBase) ??
        named.find(({ variety }) => variety.game === base?.original.game) ??
        named[0])
      : (named.find(({ variety }) => variety.id === wanted) ?? named.find(({ variety }) => variety.game === wanted));
  if (!kind)
    throw invalid(
      `--game ${game} does not fit ${out}. Use one of: ${named.map(({ variety }) => variety.id).join(', ')}`,
    );
  if (encrypt && !kind.variety.canEncrypt) throw invalid(`${kind.variety.label} cannot be encrypted`);
  return kind.variety.id;
}

async function startEmpty({ workspace }: Session, variety: string, { out, codepage }: PackOptions): Promise<Stack> {
  const layer = await emptyLayer(basename(out), variety, workspace.host, terminalJob('Starting'));
  if (codepage) layer.codePage = parseCodePage(codepage);
  const stack = workspace.addStack(gameOf(layer), false);
  stack.place(layer);
  return stack;
}

/** The archive gets its name only once it has been read back. */
export async function writeChecked(save: Save, out: string): Promise<void> {
  const unfinished = unfinishedPath(out);
  const descriptor = onPath(out, () => openSync(unfinished, 'wx'));
  let size = 0;
  try {
    await save
      .write(async ({ bytes, offset = size }) => {
        size = Math.max(size, offset + bytes.length);
        for (let done = 0; done < bytes.length; ) {
          done += onPath(out, () => writeSync(descriptor, bytes, done, bytes.length - done, offset + done));
        }
      }, terminalJob('Packing'))
      .finally(() => closeSync(descriptor));
    await save.check(specOfFile(unfinished), terminalJob('Checking'));
    onPath(out, () => renameSync(unfinished, out));
  } finally {
    rmSync(unfinished, { force: true });
  }
}
