import { LOOSE_GAME } from '../../archives/loose';
import { pause } from '../../bytes/pause';
import { foldPath } from '../../model/paths';
import type { Call } from '../../workspace/service';
import type { Catalog, FileRef } from '../../workspace/stack/catalog';
import type { Layer } from '../../workspace/stack/layer';
import { fileKindOf, sampleOf } from '../../workspace/tree/file-kind';
import { Folder, rootOf } from '../../workspace/tree/folders';
import { type Listing, type Node, nodesOf, type Row, rowOf } from '../../workspace/tree/rows';
import { filesIn } from '../../workspace/tree/scope';
import type { Workspace } from '../../workspace/workspace';

export interface RowRange {
  start: number;
  count: number;
}

export interface Page<Item> {
  total: number;
  rows: Item[];
}

/** What a row stands for. */
export type NodeRef = { folder: string } | { file: FileRef };

interface Listed {
  stack: number;
  listing: Listing;
}

export type ListedRange = Listed & RowRange;

export async function rows(input: ListedRange, _call: Call, workspace: Workspace): Promise<Page<Row>> {
  const catalog = workspace.catalog(input.stack);
  const nodes = await nodesOf(catalog, input.listing);
  const shown = nodes.slice(input.start, input.start + input.count);
  await findLocks(catalog, catalog.layers.filter(hasLocks), shown);
  return { total: nodes.length, rows: shown.map((node) => rowOf(catalog, node)) };
}

const hasLocks = ({ original }: Layer): boolean => original.locks?.takesSecret === true;

/** Whether these rows give away locks in an archive that was not known to have any. */
export async function findFirstLocks(input: ListedRange, _call: Call, workspace: Workspace): Promise<boolean> {
  const stack = workspace.stack(input.stack);
  const { catalog } = stack;
  const unsuspected = catalog.layers.filter((layer) => !hasLocks(layer));
  await findLocks(
    catalog,
    unsuspected,
    (await nodesOf(catalog, input.listing)).slice(input.start, input.start + input.count),
  );
  const isFound = unsuspected.some(hasLocks);
  if (isFound) stack.revision++;
  return isFound;
}

/** Only for rows on screen, since it takes a read for each. */
async function findLocks(catalog: Catalog, layers: readonly Layer[], nodes: readonly Node[]): Promise<void> {
  for (const layer of layers) {
    const files = nodes.filter((node): node is number => !(node instanceof Folder) && catalog.layerOf(node) === layer);
    // A file that cannot be read says so when it is selected.
    await layer.archive.locks?.find(files.map((file) => catalog.entryOf(file))).catch(() => {});
  }
}

export async function refs(input: ListedRange, _call: Call, workspace: Workspace): Promise<NodeRef[]> {
  const catalog = workspace.catalog(input.stack);
  return (await nodesOf(catalog, input.listing))
    .slice(input.start, input.start + input.count)
    .map((node) => (node instanceof Folder ? { folder: node.path } : { file: catalog.refOf(node) }));
}

/** The row of a node, or -1. A shadowed copy is found at its winner's row. */
export async function indexOf(input: Listed & { node: NodeRef }, _call: Call, workspace: Workspace): Promise<number> {
  const catalog = workspace.catalog(input.stack);
  const nodes = await nodesOf(catalog, input.listing);
  if ('folder' in input.node) return nodes.indexOf(rootOf(catalog).find(input.node.folder) ?? -1);
  const file = catalog.fileOf(input.node.file);
  return nodes.indexOf(catalog.isShown(file) ? file : catalog.copiesOf(file)[0]);
}

/** The next row from `start` on whose name begins with what was typed, or -1. */
export async function findByPrefix(
  input: Listed & { start: number; prefix: string },
  _call: Call,
  workspace: Workspace,
): Promise<number> {
  const catalog = workspace.catalog(input.stack);
  const nodes = await nodesOf(catalog, input.listing);
  const prefix = foldPath(input.prefix);
  for (let step = 0; step < nodes.length; step++) {
    const index = (input.start + step) % nodes.length;
    const node = nodes[index];
    const path = foldPath(node instanceof Folder ? node.name : catalog.path(node));
    if (path.startsWith(prefix, path.lastIndexOf('/') + 1)) return index;
  }
  return -1;
}

/** A long chain of lone folders is junk, and not worth opening unasked. */
const MAX_LONE_FOLDERS = 4;

/** What to show of a stack at first: the deepest folder that holds everything, and the file if there is only one. */
export function start(stack: number, _call: Call, workspace: Workspace): { folder: string; file?: FileRef } {
  const catalog = workspace.catalog(stack);
  if (workspace.stack(stack).mapSummary !== undefined) return { folder: '' };
  let folder = rootOf(catalog);
  while (folder.childCount === 1 && folder.folders.length === 1 && folder.depth < MAX_LONE_FOLDERS) {
    [folder] = folder.folders;
  }
  // Of loose files, the latest drop is the one to look at.
  const newest = workspace.stack(stack).game.id === LOOSE_GAME ? catalog.bases.at(-2) : undefined;
  const file = catalog.files.length <= 1 ? catalog.files.at(0) : newest;
  return { folder: folder.path, file: file === undefined ? undefined : catalog.refOf(file) };
}

const PREPARE_AFTER_MS = 60;

/** Readies the filter a little at a time, so that neither its first keystroke nor anything else has to wait. */
export async function prepareFilter(stack: number, call: Call, workspace: Workspace): Promise<void> {
  const catalog = workspace.catalog(stack);
  // The first rows are still being painted, on what may be the only other core.
  await pause(PREPARE_AFTER_MS);
  for (let index = 0; index < catalog.layers.length; index++) {
    while (!call.signal.aborted && catalog.pathsOfLayer(index).prepareSome()) await call.takeTurn?.();
  }
}

export interface Totals {
  fileCount: number;
  /** Directly in the folder. */
  ownFileCount: number;
  size: number;
  hasRecords: boolean;
  /** Whether the gallery has something to show for most of the files. */
  isMostlyPictures: boolean;
}

export async function totals(
  { stack, of }: { stack: number; of: { folder: string } | { filter: string } },
  _call: Call,
  workspace: Workspace,
): Promise<Totals> {
  const catalog = workspace.catalog(stack);
  const folder = 'folder' in of ? rootOf(catalog).find(of.folder) : undefined;
  const files = folder?.descendants ?? (await filesIn(catalog, of));
  const recordLayers = catalog.layers.map(({ archive }) => archive.records !== undefined);
  const kinds = sampleOf(files).map((file) => fileKindOf(catalog.path(file)));
  const pictures = kinds.filter((kind) => kind === 'picture' || kind === 'scene').length;
  return {
    // Each sprite comes with an animation, which has no thumbnail of its own.
    isMostlyPictures:
      pictures > 0 && pictures + kinds.filter((kind) => kind === 'animation').length > kinds.length * 0.75,
    fileCount: files.length,
    ownFileCount: folder ? folder.childCount - folder.folders.length : 0,
    size: folder?.size ?? catalog.totalSize(files),
    hasRecords: recordLayers.includes(true) && files.some((file) => recordLayers[catalog.layerIndexOf(file)]),
  };
}
