import { Mark } from '../../model/entries';
import { inNaturalOrder } from '../../model/natural-order';
import { foldPath } from '../../model/paths';
import { Recent } from '../recent';
import { type Catalog, type FileRef, perCatalog } from '../stack/catalog';
import { type FileKind, fileKindOf } from './file-kind';
import { filterFiles } from './filter';
import { Folder, rootOf } from './folders';

export type SortKey = 'name' | 'size' | 'stored' | 'origin';

/** A list of rows that the page shows a part of. */
export type Listing =
  | { kind: 'tree' /** Folded paths. */; expanded: string[] }
  | { kind: 'contents'; of: { folder: string } | { filter: string }; sortBy?: SortKey; descending?: boolean };

export type Node = Folder | number;

export interface FolderRow {
  kind: 'folder';
  path: string;
  name: string;
  depth: number;
  size: number;
  fileCount: number;
}

export interface FileRow {
  kind: 'file';
  ref: FileRef;
  fileKind: FileKind;
  path: string;
  size: number;
  storedSize: number;
  marks: number;
  variant: string;
  /** The name of its archive. */
  origin: string;
  /** Whether it hides a copy in a lower layer. */
  overrides: boolean;
  label?: string;
}

export type Row = FolderRow | FileRow;

export function fileRow(catalog: Catalog, file: number): FileRow {
  return {
    kind: 'file',
    ref: catalog.refOf(file),
    fileKind: fileKindOf(catalog.path(file)),
    path: catalog.path(file),
    size: catalog.size(file),
    storedSize: catalog.storedSize(file),
    marks: catalog.marks(file) & ~(catalog.layerOf(file).isSaved(catalog.entryOf(file)) ? Mark.edited : 0),
    variant: catalog.variant(file),
    origin: catalog.layerOf(file).label,
    overrides: catalog.shadowedBy(file) !== undefined,
    label: catalog.labels?.get(file),
  };
}

export function rowOf(catalog: Catalog, node: Node): Row {
  if (!(node instanceof Folder)) return fileRow(catalog, node);
  const { path, name, depth, size, descendants } = node;
  return { kind: 'folder', path, name, depth, size, fileCount: descendants.length };
}

/** The tree's list, the folder view's, and one to go back to. */
const recentListings = perCatalog(() => new Recent<readonly Node[]>(3));

export const nodesOf = (catalog: Catalog, listing: Listing): Promise<readonly Node[]> =>
  recentListings(catalog).get(`${catalog.labels?.size} ${JSON.stringify(listing)}`, () => list(catalog, listing));

async function list(catalog: Catalog, listing: Listing): Promise<readonly Node[]> {
  if (listing.kind === 'tree') return flatten(rootOf(catalog), new Set(listing.expanded), []);
  const { of, sortBy, descending = false } = listing;
  const folder = 'folder' in of ? rootOf(catalog).find(of.folder) : undefined;
  const groups: (readonly Node[])[] =
    'filter' in of ? [await filterFiles(catalog, of.filter)] : [folder?.folders ?? [], folder?.files ?? []];
  return groups
    .map((nodes) => (sortBy ? sortNodes(catalog, nodes, sortBy) : nodes))
    .map((nodes) => (descending ? nodes.toReversed() : nodes))
    .reduce((first, second) => first.concat(second));
}

function flatten(parent: Folder, expanded: ReadonlySet<string>, nodes: Node[]): Node[] {
  for (const folder of parent.folders) {
    nodes.push(folder);
    if (expanded.has(foldPath(folder.path))) flatten(folder, expanded, nodes);
  }
  for (const file of parent.files) nodes.push(file);
  return nodes;
}

function sortNodes(catalog: Catalog, nodes: readonly Node[], key: SortKey): Node[] {
  if (key === 'name') return inNaturalOrder(nodes, (node) => (node instanceof Folder ? node.name : catalog.path(node)));
  const measure = (node: Node): number => {
    if (node instanceof Folder) return node.size;
    if (key === 'origin') return catalog.layerIndexOf(node);
    return key === 'size' ? catalog.size(node) : catalog.storedSize(node);
  };
  return nodes.toSorted((a, b) => measure(a) - measure(b));
}
