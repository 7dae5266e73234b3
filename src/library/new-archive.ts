import { invalid } from '../bytes/errors';
import { baseName, extensionOf } from '../model/paths';
import type { Host } from '../workspace/host';
import type { Contents } from '../workspace/save/contents';
import { prepareSave, type Save } from '../workspace/save/save';
import { loadKinds } from '../workspace/save/varieties';
import type { Layer } from '../workspace/stack/layer';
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

/** Unless `options` name a game, the archive is of the same variety as the topmost of `layers` with its extension. */
async function prepareArchive(
  contents: Contents,
  layers: readonly Layer[],
  out: string,
  options: SaveOptions,
  host: Host,
): Promise<Save> {
  const model = layers.findLast(({ name }) => extensionOf(name) === extensionOf(out)) ?? layers.at(-1);
  const choices = {
    name: baseName(out.replaceAll('\\', '/')),
    variety: await chooseVariety(out, options, model),
    encrypt: options.encrypt ?? false,
  };
  return prepareSave(contents, choices, host, jobOf(options, 'Preparing'));
}

export async function saveToDisk(
  session: Session,
  contents: Contents,
  layers: readonly Layer[],
  out: string,
  options: SaveOptions,
): Promise<SaveResult> {
  const disk = diskOf(session);
  disk.checkOutput(out, options.overwrite ?? false);
  const save = await prepareArchive(contents, layers, out, options, session.workspace.host);
  return { entryCount: save.entryCount, size: await disk.writeArchive(save, out, options), notes: save.notes };
}

export async function saveToMemory(
  session: Session,
  contents: Contents,
  layers: readonly Layer[],
  name: string,
  options: SaveOptions,
): Promise<SaveResult & { file: File }> {
  const save = await prepareArchive(contents, layers, name, options, session.workspace.host);
  let blob = new Blob();
  await save.write(
    async ({ bytes, offset = blob.size }) => {
      blob = new Blob([blob.slice(0, offset), bytes, blob.slice(offset + bytes.length)]);
    },
    jobOf(options, 'Packing'),
  );
  await save.check(blob, jobOf(options, 'Checking'));
  return { entryCount: save.entryCount, size: blob.size, notes: save.notes, file: new File([blob], name) };
}
