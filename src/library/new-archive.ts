import { invalid } from '../bytes/errors';
import { baseName, extensionOf } from '../model/paths';
import type { PatchTarget } from '../model/saving';
import { loadKinds } from '../workspace/open/varieties';
import type { Save } from '../workspace/save/save';
import { writeToBlob } from '../workspace/save/to-blob';
import type { Layer } from '../workspace/stack/layer';
import type { Stack } from '../workspace/stack/stack';
import { prepareArchive, type SaveSubject } from './save';
import { diskOf, jobOf, type Session } from './session';
import type { SaveOptions } from './types/options';
import type { SaveResult } from './types/results';

/** Whether an archive can be written under this name. */
export const isArchiveName = async (name: string): Promise<boolean> =>
  (await loadKinds()).some(({ variety }) => variety.extensions.includes(extensionOf(name)));

export async function chooseVariety(
  out: string,
  { game, encrypt }: SaveOptions,
  base: Layer | undefined,
): Promise<string> {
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

export const targetOf = ({ target }: SaveOptions): PatchTarget | undefined =>
  target === undefined || target === 'folder' ? target : { archive: target };

/** Unless `options` name a game, the archive is of the same variety as the stack's topmost one with its extension. */
async function prepareNamed(
  { workspace }: Session,
  stack: Stack,
  subject: SaveSubject,
  out: string,
  options: SaveOptions,
): Promise<Save> {
  const { layers } = stack.catalog;
  const model = layers.findLast(({ name }) => extensionOf(name) === extensionOf(out)) ?? layers.at(-1);
  const choices = {
    name: baseName(out.replaceAll('\\', '/')),
    variety: await chooseVariety(out, options, model),
    encrypt: options.encrypt ?? false,
    target: targetOf(options),
  };
  return prepareArchive(workspace, stack, subject, choices, jobOf(options, 'Preparing'));
}

export async function saveToDisk(
  session: Session,
  stack: Stack,
  subject: SaveSubject,
  out: string,
  options: SaveOptions,
): Promise<SaveResult> {
  const disk = diskOf(session);
  disk.checkOutput(out, options.overwrite ?? false);
  const save = await prepareNamed(session, stack, subject, out, options);
  return {
    entryCount: save.entryCount,
    isComplete: save.isComplete,
    size: await disk.writeArchive(save, out, options),
    notes: save.notes,
  };
}

export async function saveToMemory(
  session: Session,
  stack: Stack,
  subject: SaveSubject,
  name: string,
  options: SaveOptions,
): Promise<SaveResult & { file: File }> {
  const save = await prepareNamed(session, stack, subject, name, options);
  const blob = await writeToBlob(save, jobOf(options, 'Packing'));
  await save.check(blob, jobOf(options, 'Checking'));
  return {
    entryCount: save.entryCount,
    isComplete: save.isComplete,
    size: blob.size,
    notes: save.notes,
    file: new File([blob], name),
  };
}
