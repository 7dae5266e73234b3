import { inNaturalOrder } from '../../model/natural-order';
import type { LinkGraph } from './graph';

/** A file that links to `target`, at one place in the tree of users. */
export interface UsageNode {
  file: number;
  target: number;
  parent?: UsageNode;
  /** 1 for a direct user. */
  depth: number;
  isOpen: boolean;
  /** Whether it stands among its own ancestors, where opening it would never end. */
  isCycle: boolean;
}

/** The files that lead from the top of the tree to a node. */
export type Chain = number[];

interface Toggles {
  isToggled: boolean;
  below: Map<number, Toggles>;
}

/** The users of one target, while the tree is being walked. */
interface Level {
  target: number;
  toggles?: Toggles;
  parent?: UsageNode;
  /** The next one last. */
  pending: number[];
}

/** Who uses a target, directly or through others. */
export class Usage {
  /** Every user, the nearest first, with the target that its shortest chain goes through. A cycle does not make the root one. */
  readonly nearest = new Map<number, { target: number; depth: number }>();

  constructor(
    readonly graph: LinkGraph,
    private readonly root: number,
  ) {
    const reach = (target: number, depth: number): void => {
      for (const use of graph.usesOf(target)) {
        const user = graph.userOf(use);
        const closesCycle = user === root && depth > 1;
        if (!closesCycle && !this.nearest.has(user)) this.nearest.set(user, { target, depth });
      }
    };
    reach(root, 1);
    // A map's iterator also visits what is added meanwhile.
    for (const [file, { depth }] of this.nearest) if (file !== root) reach(file, depth + 1);
  }

  /**
   * The rows of the tree. `opensAll` opens each file at the end of its shortest chain only, since the chains
   * through shared loot tables multiply. The `toggled` nodes are the other way round from that.
   */
  tree(opensAll: boolean, toggled: readonly Chain[]): UsageNode[] {
    const rows: UsageNode[] = [];
    const ancestors = new Set([this.root]);
    const levelFor = (target: number, toggles?: Toggles, parent?: UsageNode): Level => ({
      target,
      toggles,
      parent,
      pending: this.usersOf(target).reverse(),
    });
    // No recursion: a chain may be as long as the database.
    const levels = [levelFor(this.root, nestToggles(toggled))];
    for (let level = levels.at(-1); level; level = levels.at(-1)) {
      const { target, parent, pending } = level;
      const file = pending.pop();
      if (file === undefined) {
        ancestors.delete(target);
        levels.pop();
        continue;
      }
      const [toggles, depth, isCycle] = [level.toggles?.below.get(file), levels.length, ancestors.has(file)];
      const nearest = this.nearest.get(file);
      const opensItself = opensAll && nearest?.target === target && nearest.depth === depth;
      const isOpen = !isCycle && opensItself !== (toggles?.isToggled ?? false);
      const node = { file, target, parent, depth, isOpen, isCycle };
      rows.push(node);
      if (!isOpen) continue;
      ancestors.add(file);
      levels.push(levelFor(file, toggles, node));
    }
    return rows;
  }

  /** The users that pass a test, however far away, each once and the nearest first. */
  list(accepts: (file: number) => boolean): UsageNode[] {
    const nodes = [...this.nearest]
      .filter(([file]) => accepts(file))
      .map(([file, reached]) => ({ file, ...reached, isOpen: false, isCycle: file === this.root }));
    return inNaturalOrder(nodes, ({ file }) => this.graph.catalog.path(file)).sort((a, b) => a.depth - b.depth);
  }

  keysOf({ file, target }: UsageNode): string[] {
    const { graph } = this;
    return graph.usesOf(target).flatMap((use) => (graph.userOf(use) === file ? graph.keyOf(use) : []));
  }

  private usersOf(target: number): number[] {
    const { graph } = this;
    const users = new Set(graph.usesOf(target).map((use) => graph.userOf(use)));
    return inNaturalOrder([...users], (file) => graph.catalog.path(file));
  }
}

function nestToggles(chains: readonly Chain[]): Toggles {
  const top: Toggles = { isToggled: false, below: new Map() };
  for (const chain of chains) {
    let toggles = top;
    for (const file of chain) {
      const next = toggles.below.get(file) ?? { isToggled: false, below: new Map() };
      toggles.below.set(file, next);
      toggles = next;
    }
    toggles.isToggled = true;
  }
  return top;
}

export function chainTo(node: UsageNode): Chain {
  const chain = [];
  for (let step: UsageNode | undefined = node; step; step = step.parent) chain.push(step.file);
  return chain.reverse();
}
