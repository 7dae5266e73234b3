import WEIGHTS from './huffman-weights.json' with { type: 'json' };
import type { Unpacked } from './unpacked';

const END = 256;
/** Introduces a byte that has no leaf yet. */
const NEW = 257;
const MAX_NODES = 515;
/** The one table whose weights follow the bytes as they come. */
const ADAPTIVE_TABLE = 0;

/** Nodes by position, heaviest first, so that the root is at 0. */
interface Tree {
  count: number;
  weights: Int32Array;
  /** The position of a parent's 0-child, whose 1-child stands just before it; for a leaf, the complement of its symbol. */
  contents: Int16Array;
  parents: Int16Array;
}

interface SeedNode {
  weight: number;
  symbol: number;
  zeroChild?: SeedNode;
}

function buildTree(table: number): Tree {
  const nodes: SeedNode[] = [];
  let top = 0;
  const place = (node: SeedNode): void => {
    nodes.splice(node.weight >= top ? 0 : nodes.findLastIndex(({ weight }) => weight >= node.weight) + 1, 0, node);
    top = Math.max(top, node.weight);
  };
  for (const [symbol, weight] of WEIGHTS[table].entries()) if (weight > 0) place({ weight, symbol });
  nodes.push({ weight: 1, symbol: END }, { weight: 1, symbol: NEW });
  for (let low = nodes.length - 1; low > 0;) {
    const high = nodes[low - 1];
    place({ weight: nodes[low].weight + high.weight, symbol: 0, zeroChild: nodes[low] });
    low = nodes.indexOf(high) - 1;
  }

  const tree = {
    count: nodes.length,
    weights: new Int32Array(MAX_NODES),
    contents: new Int16Array(MAX_NODES),
    parents: new Int16Array(MAX_NODES),
  };
  for (const [position, { weight, symbol, zeroChild }] of nodes.entries()) {
    setNode(tree, position, weight, zeroChild ? nodes.indexOf(zeroChild) : ~symbol);
  }
  return tree;
}

function setNode({ weights, contents, parents }: Tree, position: number, weight: number, content: number): void {
  weights[position] = weight;
  contents[position] = content;
  if (content > 0) parents[content] = parents[content - 1] = position;
}

/** Adds one to a node's weight and moves it ahead of the lighter ones. Returns where it now stands. */
function promote(tree: Tree, position: number): number {
  const { weights, contents } = tree;
  const weight = weights[position] + 1;
  const content = contents[position];
  let ahead = position;
  while (ahead > 0 && weights[ahead - 1] < weight) ahead--;
  setNode(tree, position, weights[ahead], contents[ahead]);
  setNode(tree, ahead, weight, content);
  return ahead;
}

/** Promotes a leaf and all above it. Returns where the leaf now stands. */
function bump(tree: Tree, leaf: number): number {
  const moved = promote(tree, leaf);
  for (let position = moved; position > 0;) position = promote(tree, tree.parents[position]);
  return moved;
}

/** Replaces the lightest leaf with a parent whose children are that leaf and the new one. */
function addLeaf(tree: Tree, symbol: number): void {
  const last = tree.count - 1;
  setNode(tree, last + 1, tree.weights[last], tree.contents[last]);
  setNode(tree, last + 2, 0, ~symbol);
  setNode(tree, last, tree.weights[last], last + 2);
  tree.count += 2;
  bump(tree, bump(tree, last + 2));
}

const initialTrees: Tree[] = [];

export function unpackHuffman(packed: Uint8Array, output: Uint8Array): Unpacked {
  const table = packed[0];
  if (!(table < WEIGHTS.length)) return { end: 'damaged', written: 0 };
  initialTrees[table] ??= buildTree(table);
  const { count, weights, contents: initialContents, parents } = initialTrees[table];
  const contents = initialContents.slice();
  const tree = { count, weights: weights.slice(), contents, parents: parents.slice() };

  const bitCount = packed.length * 8;
  let bit = 8;
  for (let written = 0; written < output.length; written++) {
    let position = 0;
    for (; contents[position] > 0; bit++) {
      if (bit >= bitCount) return { end: 'cut', written };
      position = contents[position] - ((packed[bit >>> 3] >> (bit & 7)) & 1);
    }
    let symbol = ~contents[position];
    if (symbol === END) return { end: 'complete', written };
    if (symbol === NEW) {
      if (bit + 8 > bitCount) return { end: 'cut', written };
      if (tree.count + 2 > MAX_NODES) return { end: 'damaged', written };
      symbol = ((packed[bit >>> 3] | (packed[(bit + 7) >>> 3] << 8)) >> (bit & 7)) & 0xff;
      bit += 8;
      addLeaf(tree, symbol);
    } else if (table === ADAPTIVE_TABLE) {
      bump(tree, position);
    }
    output[written] = symbol;
  }
  return { end: 'complete', written: output.length };
}
