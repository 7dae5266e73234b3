import { baseName, foldPath } from '../../model/paths';
import { type Change, type ChangeKind, type Counts, countChanges } from './change';

export interface ChangeFilter {
  hidden: ChangeKind[];
  /** Words that a path or a name must contain. */
  text: string;
}

interface RowBase {
  /** A folder's folded path, or a change's number in the comparison. */
  id: string | number;
  name: string;
  depth: number;
}

export type ChangeRow = (RowBase & { counts: Counts; isOpen: boolean }) | (RowBase & { change: Change });

interface Branch {
  id: string;
  name: string;
  counts: Counts;
  branches: Map<string, Branch>;
  leaves: number[];
}

const newBranch = (id: string, name: string): Branch => ({
  id,
  name,
  counts: countChanges([]),
  branches: new Map(),
  leaves: [],
});

/** The numbers of the changes that a filter leaves. */
export function filterChanges(changes: readonly Change[], { hidden, text }: ChangeFilter): number[] {
  const words = foldPath(text).split(/\s+/).filter(Boolean);
  return [...changes.keys()].filter((index) => {
    const { kind, path, label = '', movedFrom = '' } = changes[index];
    return !hidden.includes(kind) && words.every((word) => foldPath(`${path}\n${label}\n${movedFrom}`).includes(word));
  });
}

/** Folders come first, and one that holds nothing but another shares its row. */
export function changeRows(changes: readonly Change[], filter: ChangeFilter, closed: ReadonlySet<string>): ChangeRow[] {
  const root = newBranch('', '');
  for (const index of filterChanges(changes, filter)) {
    let branch = root;
    for (const name of changes[index].path.split('/').slice(0, -1)) {
      const key = foldPath(name);
      const next = branch.branches.get(key) ?? newBranch(`${branch.id}${key}/`, name);
      branch.branches.set(key, next);
      next.counts[changes[index].kind]++;
      branch = next;
    }
    branch.leaves.push(index);
  }

  const rows: ChangeRow[] = [];
  const list = ({ branches, leaves }: Branch, depth: number): void => {
    for (let branch of branches.values()) {
      let { name } = branch;
      while (branch.leaves.length === 0 && branch.branches.size === 1) {
        [branch] = branch.branches.values();
        name += `/${branch.name}`;
      }
      const isOpen = !closed.has(branch.id);
      rows.push({ id: branch.id, name: name || '/', depth, counts: branch.counts, isOpen });
      if (isOpen) list(branch, depth + 1);
    }
    for (const id of leaves) rows.push({ id, name: baseName(changes[id].path), depth, change: changes[id] });
  };
  list(root, 0);
  return rows;
}
