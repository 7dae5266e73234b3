import type { StructureNode } from '../../model/shapes/structure';

/** One line of a structure's tree. */
export interface StructureRow {
  /** The child numbers that lead to it, each after a dot: ".4.0". */
  path: string;
  level: number;
  /** The number of its parent's row; absent at the top. */
  parentRow?: number;
  kind: StructureNode['kind'];
  name: string;
  type: string;
  text: string;
  /** Absent where it has no children. */
  isOpen?: boolean;
}

interface OpenNode {
  node: StructureNode;
  /** Its open children in order, by number. */
  opened: Map<number, OpenNode>;
  rowsBelow: number;
}

/** Reads only the nodes on the `open` paths and those in the range, however long the lists around them are. */
export function structureRows(
  root: StructureNode,
  open: readonly string[],
  start: number,
  count: number,
): { total: number; rows: StructureRow[] } {
  const tree = openNode(root, '', open);
  const rows: StructureRow[] = [];
  for (let row = start; row < Math.min(start + count, tree.rowsBelow); row++) rows.push(rowAt(tree, row, ''));
  return { total: tree.rowsBelow, rows };
}

function openNode(node: StructureNode, path: string, open: readonly string[]): OpenNode {
  if (!('child' in node)) return { node, opened: new Map(), rowsBelow: 0 };
  const below = open.filter((other) => other.startsWith(`${path}.`));
  const numbers = below
    .map((other) => other.slice(path.length + 1))
    .filter((rest) => !rest.includes('.'))
    .map(Number);
  const opened = new Map(
    numbers
      .filter((index) => index < node.count)
      .sort((a, b) => a - b)
      .map((index) => [index, openNode(node.child(index), `${path}.${index}`, below)]),
  );
  return { node, opened, rowsBelow: [...opened.values()].reduce((sum, child) => sum + child.rowsBelow, node.count) };
}

function rowAt({ node, opened }: OpenNode, row: number, path: string, parentRow?: number): StructureRow {
  let index = row - (parentRow ?? -1) - 1;
  for (const [number, child] of opened) {
    if (index <= number) break;
    if (index <= number + child.rowsBelow) return rowAt(child, row, `${path}.${number}`, row - index + number);
    index -= child.rowsBelow;
  }
  const child = 'child' in node ? node.child(index) : node;
  const isOpen = 'child' in child && child.count > 0 ? opened.has(index) : undefined;
  return {
    path: `${path}.${index}`,
    level: path.split('.').length,
    parentRow,
    kind: child.kind,
    name: child.name,
    type: child.type,
    text: textOf(child),
    isOpen,
  };
}

const PREVIEWED_ITEMS = 12;

function textOf(node: StructureNode): string {
  if (node.kind === 'failure') return node.message;
  if (node.kind === 'value') return Array.isArray(node.value) ? node.value.join(', ') || 'empty' : `${node.value}`;
  if (node.kind === 'object') return node.caption ?? '';
  const items = Array.from({ length: Math.min(node.count, PREVIEWED_ITEMS) }, (_, index) => node.child(index));
  const texts = items.flatMap((item) => (item.kind !== 'list' && textOf(item)) || []);
  return texts.join(', ') + (texts.length > 0 && node.count > PREVIEWED_ITEMS ? ', …' : '');
}
