import type { Host } from '../../workspace/host';
import { loadKinds } from '../../workspace/open/varieties';
import type { Layer } from '../../workspace/stack/layer';
import { parseModPath } from '../../workspace/stack/mods';
import type { Workspace } from '../../workspace/workspace';
import { openDatabase, type SetV1, type StoredFile, type StoredSet } from './database';
import { digestOfLayer, hasFingerprintV1 } from './identity';
import { lockedSets } from './locks';
import { inOrder, isWrittenHere } from './sync';

/** A set of kept edits that no archive of this tab holds. */
export interface Offer {
  id: string;
  /** The name of its archive, which version 1 did not store. */
  name?: string;
  size: number;
  count: number;
  changedAt: number;
  /** Its archive was started in the page, so restoring it needs no file. */
  isNew: boolean;
  /** The mod that it was started for, and the game of its kind of archive. */
  mod?: { name: string; game?: string };
  isInOtherTab: boolean;
  /** The open archives that it can be restored to. */
  layers: number[];
  /** Those of them that were saved from its archive, and so hold some of it already. */
  savedLayers: number[];
}

/** Whether a layer is the set's own archive, or else which of its saved files. */
export async function matchOf(set: StoredSet | SetV1, layer: Layer, host: Host): Promise<'own' | number | undefined> {
  if ('fingerprint' in set) {
    return (await hasFingerprintV1(layer, set.fingerprint, host).catch(() => false)) ? 'own' : undefined;
  }
  // Empty archives of one kind have the same bytes, so a digest cannot tell which one the edits belong to.
  if (layer.variety !== undefined) return undefined;
  const isFile = async ({ size, digest }: StoredFile): Promise<boolean> =>
    size === layer.input.source.size &&
    (digest === undefined ? set.archive.name === layer.name : digest === (await digestOfLayer(layer, host)));
  if (set.archive.variety === undefined && (await isFile(set.archive))) return 'own';
  const index = (await Promise.all(set.savedFiles.map(isFile))).lastIndexOf(true);
  return index < 0 ? undefined : index;
}

/** The latest first. */
export async function listOffers(workspace: Workspace): Promise<Offer[]> {
  const { layers, host } = workspace;
  const sets = await inOrder(workspace, async () => (await openDatabase()).getAll('sets'));
  const isLocked = await lockedSets();
  const editable = layers.filter(({ takesEdits }) => takesEdits);
  const offers: Offer[] = [];
  for (const set of sets.filter(({ id }) => !isWrittenHere(id, workspace))) {
    const { id, count, changedAt } = set;
    const archive = 'archive' in set ? set.archive : undefined;
    const matches = await Promise.all(editable.map((layer) => matchOf(set, layer, host)));
    const layersWhere = (fits: (match: (typeof matches)[number]) => boolean): number[] =>
      editable.filter((_, index) => fits(matches[index])).map((layer) => layer.id);
    const mod = archive?.variety && parseModPath(archive.name)?.mod;
    const kinds = mod ? await loadKinds() : [];
    offers.push({
      id,
      name: archive?.name,
      size: 'archive' in set ? set.archive.size : Number.parseInt(set.fingerprint, 10),
      count,
      changedAt,
      isNew: archive?.variety !== undefined,
      mod: mod
        ? { name: mod, game: kinds.find(({ variety }) => variety.id === archive?.variety)?.variety.game }
        : undefined,
      isInOtherTab: isLocked(id),
      layers: layersWhere((match) => match !== undefined),
      savedLayers: layersWhere((match) => typeof match === 'number'),
    });
  }
  return offers.sort((a, b) => b.changedAt - a.changedAt);
}
