// Neither a mesh nor an animation names the other, so they are paired by their folders and the names of their bones.

import type { Bytes } from '../../../bytes/arrays';
import type { AssetContext, Setting } from '../../../model/asset';
import { baseName, folderOf, foldPath } from '../../../model/paths';
import { choose } from '../../common/settings';
import { asGlob } from '../../common/siblings';
import { Warnings } from '../common/warnings';
import type { MshFigure } from './figure';
import { readAnimation, type StoredAnimation } from './read-animation';
import { readMesh, type StoredMesh } from './read-mesh';

/** Each has to be read to see whether it fits. */
const MAX_EXAMINED = 24;
const MAX_CHOICES = 2000;

/** At least half of all names must be both a bone's and a track's. */
function fits({ bones }: StoredMesh, { tracks }: StoredAnimation): boolean {
  const [own, moved] = [bones, tracks].map((items) => new Set(items.map(({ name }) => name.toLowerCase())));
  const shared = [...moved].filter((name) => own.has(name)).length;
  return shared > 0 && shared * 2 >= own.size + moved.size - shared;
}

async function filesIn(folders: readonly string[], extension: string, context: AssetContext): Promise<string[]> {
  const wanted = new Set(folders.map(foldPath));
  const globOf = (folder: string): string => `${folder.split('/').map(asGlob).join('/')}*.${extension}`;
  const found = await Promise.all([...wanted].map((folder) => context.findSiblings(globOf(folder), MAX_CHOICES)));
  return [...new Set(found.flat())].filter((path) => wanted.has(folderOf(foldPath(path))));
}

/** Those whose names start as `own` does come first. */
function byLikeness(paths: readonly string[], own: string): string[] {
  const name = baseName(foldPath(own));
  const likeness = (path: string): number =>
    [...baseName(foldPath(path))].findIndex((letter, at) => letter !== name[at]);
  return paths.toSorted((a, b) => likeness(b) - likeness(a));
}

function offer(
  context: AssetContext,
  id: string,
  label: string,
  neutral: string,
  paths: readonly string[],
  usual = '',
): Setting {
  return choose(
    context,
    id,
    label,
    Object.fromEntries([['', neutral], ...paths.map((path) => [path, baseName(path)])]),
    usual,
  );
}

async function readWith<Content>(
  read: (bytes: Bytes) => Content,
  path: string,
  context: AssetContext,
  warnings: Warnings,
): Promise<Content | undefined> {
  try {
    const bytes = await context.read(path);
    return bytes && read(bytes);
  } catch (error) {
    return warnings.note(`${path} is left out`, error);
  }
}

const isIdle = (path: string): boolean => /idle/i.test(baseName(path));

/** The first few of `paths`, or the one that the user chose. Where `mesh` is given, those that do not fit it are left out. */
export async function loadAnimations(
  paths: readonly string[],
  context: AssetContext,
  warnings: Warnings,
  mesh?: StoredMesh,
): Promise<Pick<MshFigure, 'animations' | 'settings'>> {
  const settings =
    paths.length > MAX_EXAMINED ? [offer(context, 'animations', 'Animation file', `First ${MAX_EXAMINED}`, paths)] : [];
  const chosen = settings[0]?.value;
  const wanted = chosen ? [chosen] : paths.slice(0, MAX_EXAMINED);
  const animations = new Map<string, StoredAnimation>();
  for (const path of [...wanted.filter(isIdle), ...wanted.filter((path) => !isIdle(path))]) {
    const mustFit = mesh && !chosen;
    // Damage in a file that merely lies nearby is no concern of this one.
    const animation = await readWith(readAnimation, path, context, mustFit ? new Warnings() : warnings);
    if (animation && (!mustFit || fits(mesh, animation))) animations.set(path, animation);
  }
  return { animations, settings };
}

/** A mesh's animations lie beside it, or in the folder `anm` there. */
export async function findAnimations(
  mesh: StoredMesh,
  context: AssetContext,
  warnings: Warnings,
): ReturnType<typeof loadAnimations> {
  const folder = folderOf(context.path);
  const paths =
    mesh.bones.length > 0 && !context.thumbnailSize ? await filesIn([folder, `${folder}anm/`], 'anm', context) : [];
  return loadAnimations(byLikeness(paths, context.path), context, warnings, mesh);
}

/** An animation's mesh lies beside it, or one folder up. */
export async function findMesh(
  animation: StoredAnimation,
  context: AssetContext,
  warnings: Warnings,
): Promise<{ found?: Pick<MshFigure, 'path' | 'mesh'>; settings: Setting[] }> {
  const folder = folderOf(context.path);
  const paths = byLikeness(await filesIn([folder, folderOf(folder.slice(0, -1))], 'msh', context), context.path);
  const chosen = context.settings.model;
  const settingsWith = (usual?: string): Setting[] =>
    paths.length > 0 ? [offer(context, 'model', 'Model', 'None', paths, usual)] : [];
  for (const path of chosen === undefined ? paths.slice(0, MAX_EXAMINED) : paths.filter((path) => path === chosen)) {
    const mesh = (await readWith(readMesh, path, context, chosen ? warnings : new Warnings()))?.mesh;
    if (mesh && (chosen || fits(mesh, animation))) return { found: { path, mesh }, settings: settingsWith(path) };
  }
  return { settings: settingsWith() };
}
