import { ASSET_FORMATS, recogniseAsset } from '../../assets';
import { concerning, invalid } from '../../bytes/errors';
import type { SourceSpec } from '../../bytes/source';
import type { AssetFormat, Encoded, PictureTarget } from '../../model/asset';
import { Bid, HEAD_SIZE } from '../../model/format';
import { type Job, UNWATCHED } from '../../model/job';
import { baseName, extensionOf, folderOf, foldPath, withoutExtension } from '../../model/paths';
import { GAME_PICTURE_EXTENSIONS } from '../convert/to-game-format';
import { readAsset, readingOf } from '../decode/decode';
import { locateLoose, lookupsOf } from '../decode/lookups';
import type { EntryEdit } from '../stack/entry-edit';
import type { Input } from '../stack/layer';
import type { Stack } from '../stack/stack';
import { globFiles } from '../tree/filter';
import type { Workspace } from '../workspace';

type Content = NonNullable<EntryEdit['content']>;

const PNG = 'png';

const formatOwning = (path: string): AssetFormat | undefined =>
  ASSET_FORMATS.find(({ decoders, extensions }) => decoders.picture && extensions.includes(extensionOf(path)));

async function encode(
  { pool }: Workspace,
  { catalog, game }: Stack,
  source: SourceSpec,
  target: PictureTarget,
  { signal }: Job,
): Promise<Encoded> {
  const { bytes, warnings } = await pool.tasks.convert
    .encodePicture(
      { file: locateLoose(target.path, source), target: { ...target, game: game.id } },
      { signal, callbacks: lookupsOf(catalog) },
    )
    .catch((error) => Promise.reject(concerning(target.path, error)));
  return { bytes, warnings: warnings.map((warning) => `${baseName(target.path)}: ${warning}`) };
}

/**
 * New content for `file` in the format that the game expects there. A picture of another format is converted, or else refused.
 * Gives nothing where the content can be stored as it is.
 */
export async function fitPicture(
  workspace: Workspace,
  stack: Stack,
  file: number,
  content: Content,
  settings: PictureTarget['settings'] = {},
): Promise<Encoded | undefined> {
  const { catalog } = stack;
  const { host } = workspace;
  const path = catalog.path(file);
  const wanted = formatOwning(path);
  if (!wanted) return undefined;
  const source = content instanceof Uint8Array ? new Blob([content]) : content;
  const candidate = { head: await host.open(source).read(0, HEAD_SIZE), size: source.size, path };
  const given = recogniseAsset(candidate);
  const isOtherPicture = given?.decoders.picture && given !== wanted && wanted.probe(candidate) === Bid.none;
  if (!isOtherPicture) {
    if (settings.frame !== undefined) throw invalid(`${path}: only a picture such as a PNG can replace one frame`);
    return undefined;
  }
  // Games do ship pictures under the extension of another format, and then like may replace like.
  const present = await readingOf(catalog, file, host).catch(() => undefined);
  if (present?.decoders === given.decoders) return undefined;
  if (!wanted.encode) {
    throw invalid(
      `${path} was not replaced: the game expects the format ${wanted.label}, and the new file's is ${given.label}. Convert it to .${extensionOf(path)} first`,
    );
  }
  const replaced = present?.decoders === wanted.decoders ? (await readAsset(catalog, file, host)).slice() : undefined;
  return encode(workspace, stack, source, { path, settings, replaced }, UNWATCHED);
}

/**
 * What an added PNG stands for: the picture of the same name in its folder, which it replaces, or else a new one in the game's format.
 * It stays a PNG in a folder that holds PNGs already.
 */
export async function asGamePictures(
  workspace: Workspace,
  stack: Stack,
  inputs: readonly Input[],
  job: Job,
): Promise<{ inputs: Input[]; notes: string[]; converted: string[] }> {
  const { catalog, game } = stack;
  const result = { inputs: [...inputs], notes: [] as string[], converted: [] as string[] };
  const { pictureExtensions = [] } = game;
  const pngs = [...inputs.entries()].filter(([, { path }]) => extensionOf(path) === PNG);
  if (pngs.length === 0) return result;
  const foldersWithPngs = new Set(
    (await globFiles(catalog, `*.${PNG}`)).map((file) => folderOf(catalog.foldedPath(file))),
  );
  const added = new Set(inputs.map(({ path }) => foldPath(path)));

  for (const [index, { path, source }] of pngs) {
    const named = (extension: string): string => `${withoutExtension(path)}.${extension}`;
    // Beside its own converted copy, a PNG is that copy's source.
    if (
      foldersWithPngs.has(folderOf(foldPath(path))) ||
      GAME_PICTURE_EXTENSIONS.some((other) => added.has(foldPath(named(other))))
    )
      continue;
    const namesake = GAME_PICTURE_EXTENSIONS.map(named).find((other) => catalog.find(other) !== undefined);
    let made: Input | undefined = namesake === undefined ? undefined : { path: namesake, source };
    for (const extension of made ? [] : pictureExtensions) {
      const { bytes, warnings } = await encode(workspace, stack, source, { path: named(extension), settings: {} }, job);
      if (warnings.length > 0 && extension !== pictureExtensions.at(-1)) continue;
      result.notes.push(...warnings);
      made = { path: named(extension), source: new Blob([bytes]) };
      break;
    }
    if (!made) continue;
    result.inputs[index] = made;
    result.converted.push(made.path);
  }
  return result;
}
